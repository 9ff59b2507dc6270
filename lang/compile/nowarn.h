/* The comments that silence warnings. Private to lang/compile. */
#ifndef SR_COMPILE_NOWARN_H
#define SR_COMPILE_NOWARN_H

#include "lang/syntax/tree.h"

/* Carries out a file's `nowarn` comments. Each belongs to the statement that it stands in or at the end of,
   or else to the next one. This must come before anything warns of the file. */
void sr_nowarn_read(const sr_syntax_tree *tree, sr_diagnostics *diagnostics);

#endif
