/* What a Score-P says of itself, before any declaration of the rules gives that a meaning. */
#ifndef SR_SCOREP_DESCRIPTION_H
#define SR_SCOREP_DESCRIPTION_H

#include "runtime/scorep/summary.h"

/* remembered.c and sr_installation_answers store each of these fields, and must learn of a new one. */
typedef struct {
    const char *prefix;
    const char *libdir; /* It is NULL if that is not known. */
    const char *version;
    /* This is the folder of `scorep` and `scorep-info`. It is NULL for a saved summary. */
    const char *program_folder;
    const char *summary_text;
} sr_description;

/* Each of these fills in the description and returns NULL, or else returns a phrase that says what is wrong.
 */

/* Runs the installation's programs, starting with this scorep-config. */
const char *sr_description_ask(sr_arena *arena, const char *config_program, sr_description *description);

/* Reads a file that holds the output of `scorep-info config-summary`. It runs nothing. The prefix is the one
   in the summary's configure command, or else the name of the file. */
const char *sr_description_read_saved(sr_arena *arena, const char *path, sr_description *description);

/* Does what sr_description_read_saved does, for a text that has been read from a file called `name`. */
const char *sr_description_parse_saved(sr_arena *arena, const char *name, const char *text,
                                       sr_description *description);

#endif
