/* Finding Score-P installations, and asking what one can do. */
#ifndef SR_SCOREP_INSTALLATION_H
#define SR_SCOREP_INSTALLATION_H

#include "lang/domain/components.h"
#include "lang/support/diagnostics.h"

typedef struct {
    const char *prefix;  /* Absolute. */
    const char *version; /* As it says, with any suffix. */
    const char *scorep_program, *config_program, *info_program;
    sr_strings components; /* The declared ones that it has, with aliases and without families. Sorted. */
    struct sr_installation_state *state; /* Its summary, and the answers that it has given. */
} sr_installation;

/* What CMake says of a compiler. `id` and `version` may be NULL. */
typedef struct {
    const char *path, *id, *version;
} sr_known_compiler;

typedef SR_VECTOR(sr_known_compiler) sr_known_compilers;

/* The prefixes that the environment offers, in order and without repeats. Runs nothing. */
sr_strings sr_installation_search(sr_diagnostics *diagnostics);

/* `prefix` may also be the folder of the programs, or one of them. `declared` must outlive the result.
   Warns and returns NULL if the installation is broken, hangs or cannot be read. */
sr_installation *sr_installation_read(const char *prefix, const sr_components *declared,
                                      sr_diagnostics *diagnostics);

/* NULL if it has the component. Otherwise "", or a phrase that says more, such as both compilers. */
const char *sr_installation_lacks(sr_installation *installation, const char *component,
                                  sr_known_compilers compilers);

/* NULL if `scorep --dry-run` accepts the arguments, else its reason in one line. Asks once for each set. */
const char *sr_installation_refuses(sr_installation *installation, sr_strings arguments);

#endif
