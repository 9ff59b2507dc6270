/* Running a program that should answer at once, such as `scorep-config --prefix` or `cc --version`. */
#ifndef SR_SCOREP_ASK_H
#define SR_SCOREP_ASK_H

#include "runtime/system/process.h"

/* Runs the program in the C locale, and removes colours from what it prints. It is killed after 10 seconds,
   or after as many as SCOREP_RULES_TIMEOUT says. */
sr_outcome sr_ask_program(sr_arena *arena, const char *program, sr_strings arguments);

/* Does what sr_ask_program does, for a program that needs only one option. */
sr_outcome sr_ask_with_option(sr_arena *arena, const char *program, const char *option);

/* Returns the line in which a failed program says why it failed. Returns NULL if it printed nothing, or did
   not end by itself. */
const char *sr_ask_stated_reason(sr_arena *arena, const sr_outcome *outcome);

#endif
