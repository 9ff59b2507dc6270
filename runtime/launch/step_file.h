/* How Score-P runs one kind of command. `apply` stores a target's steps in the files HASH.LANGUAGE and
   HASH.link, and puts the hash on its commands as a marker. So a command changes when its arguments do, and
   no argument has to survive CMake, the build tool and a shell. */
#ifndef SR_LAUNCH_STEP_FILE_H
#define SR_LAUNCH_STEP_FILE_H

#include "lang/support/text.h"

/* The macro whose value is the hash. */
#define SR_STEP_MARKER "SCOREP_RULES_STEP"

/* The folder of the step files, beside the launcher. */
#define SR_STEP_FOLDER "steps"

typedef struct {
    const char *scorep_program;
    const char *scorep_version;
    sr_strings arguments;
    sr_strings path_arguments; /* Those of options that are declared `path`, with absolute values. */
} sr_stored_step;

const char *sr_step_file_format(sr_arena *arena, const sr_stored_step *step);

/* Returns false if the text is not what sr_step_file_format gives. */
bool sr_step_file_parse(sr_arena *arena, const char *text, sr_stored_step *step);

#endif
