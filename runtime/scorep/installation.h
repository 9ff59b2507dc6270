/* One Score-P installation, and the questions that it can answer. */
#ifndef SR_SCOREP_INSTALLATION_H
#define SR_SCOREP_INSTALLATION_H

#include "lang/domain/components.h"
#include "lang/support/diagnostics.h"
#include "runtime/scorep/compiler.h"

/* Where to look for an installation. */
typedef struct {
    const char *path;   /* It is a prefix, the folder of the programs, one of them, or a saved summary. */
    const char *module; /* It is the name that `module load` takes, or NULL if none is known. */
    bool is_catalogued; /* The catalogue has offered it, so that what it says of itself is remembered. */
    /* If there are any, these come from sr_installation_answers, and stand in for asking it the same again.
     */
    sr_strings answers;
} sr_place;

typedef SR_VECTOR(sr_place) sr_places;

typedef struct {
    const char *prefix;  /* It is an absolute path, unless a saved summary names none. */
    const char *libdir;  /* The folder of its libraries. It is NULL if that is not known. */
    const char *version; /* It is as scorep-config prints it, with any suffix. */
    /* If the installation is known only from a file with its summary, this is that file as the user named it,
       and the three programs are NULL. Such an installation can be planned for, but not used. */
    const char *saved_summary;
    const char *scorep_program, *config_program, *info_program;
    const char *module; /* This and the next start as those of its sr_place. */
    bool is_catalogued;
    /* These are the declared components that it has, sorted, with their aliases and without families. */
    sr_strings components;
    struct sr_installation_details *details; /* Only installation.c looks inside. */
} sr_installation;

/* Asks the installation for its version, programs and components. The two tables of declarations must outlive
   the result. If the installation is broken, hangs or cannot be read, this reports a warning and returns
   NULL. */
sr_installation *sr_installation_read(sr_place place, const sr_components *components,
                                      const sr_compiler_tables *compiler_tables, sr_diagnostics *diagnostics);

/* Returns all that its programs have said so far, for the `answers` of a later sr_place. It must be no saved
   summary. */
sr_strings sr_installation_answers(const sr_installation *installation);

/* Returns what messages call the installation, as in "Score-P 8.4 in /opt/scorep". */
const char *sr_installation_title(sr_arena *arena, const sr_installation *installation);

/* Returns NULL if the installation has the component. Otherwise it returns the component's name, followed by
   a colon and the reason if there is more to say. `compilers` tells the id and version of a compiler whose
   path is part of the name. */
const char *sr_installation_lacks(sr_installation *installation, const char *component,
                                  sr_known_compilers compilers);

/* Returns NULL if `scorep --dry-run` accepts the arguments, and otherwise its reason in one line. The program
   is run only once for each list of arguments. A saved summary has no program, and refuses nothing. */
const char *sr_installation_refuses(sr_installation *installation, sr_strings arguments);

#endif
