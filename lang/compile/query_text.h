/* How explanations and the disassembly show a test with patterns. Private to lang/compile. */
#ifndef SR_COMPILE_QUERY_TEXT_H
#define SR_COMPILE_QUERY_TEXT_H

#include "lang/syntax/tree.h"

/* Returns the test in a standard layout, such as "link a, b except via c". Its lists are written out. */
const char *sr_query_text(sr_arena *arena, const sr_condition *test);

#endif
