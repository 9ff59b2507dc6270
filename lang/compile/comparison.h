/* What can be told about a comparison without running it. Private to lang/compile. */
#ifndef SR_COMPILE_COMPARISON_H
#define SR_COMPILE_COMPARISON_H

#include "lang/bytecode/opcodes.h"
#include "lang/syntax/tree.h"

/* Returns the opcode that carries out the comparison. */
sr_opcode sr_comparison_opcode(sr_comparison comparison);

/* If the name, which may be NULL, is that of a built-in with a fixed set of values, such as `step`, returns
   these as a CMake list. Otherwise returns NULL. */
const char *sr_comparison_possible_values(const char *name);

/* Returns the side of a comparison whose author may have forgotten its quotes, as with GNU in `compiler.id ==
   GNU`. That is a bare variable on the side where a text is usual. Returns NULL if there is none, or if the
   test is no comparison. */
const sr_operand *sr_comparison_unquoted_side(const sr_condition *test);

/* Reports the missing quotes in a comparison such as `lang == CXX`, and a bad regular expression. */
void sr_comparison_check(sr_diagnostics *diagnostics, const sr_condition *test);

#endif
