/* Evaluates CMake's generator expressions, as far as links and options use them. */
#ifndef SR_CMAKE_GENEX_H
#define SR_CMAKE_GENEX_H

#include "runtime/cmake/genex/context.h"

/* Returns `text` with each expression replaced by its value. It never fails: an expression that is unknown,
   wrong or too large is replaced by SR_GENEX_UNKNOWN. */
const char *sr_genex_evaluate(sr_genex_context *context, const char *text);

/* Splits a CMake list into its elements. A semicolon inside a generator expression does not split it. */
sr_strings sr_genex_split(sr_arena *arena, const char *text);

#endif
