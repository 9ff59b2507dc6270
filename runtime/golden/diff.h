/* Showing how a case's result differs from its golden. */
#ifndef SR_GOLDEN_DIFF_H
#define SR_GOLDEN_DIFF_H

#include "lang/support/text.h"

/* Returns the lines that only `expected` has after a "-", those that only `actual` has after a "+", and two
   common lines around each change. The result is empty exactly if the two lists are equal. */
const char *sr_golden_diff(sr_arena *arena, sr_strings expected, sr_strings actual);

#endif
