/* Picks out of what CMake prints the part that a message should quote. */
#ifndef SR_CMAKE_OUTPUT_H
#define SR_CMAKE_OUTPUT_H

#include "lang/support/text.h"

/* The part of CMake's standard error that explains a failure, to end a message with:
   ":" and some indented lines, or "" if it printed nothing. */
const char *sr_output_errors(sr_arena *arena, const char *errors);

#endif
