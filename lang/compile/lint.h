/* Warnings about rules that compile, but are probably not what their author meant. They go to the diagnostics
   of the compilation's layers. */
#ifndef SR_COMPILE_LINT_H
#define SR_COMPILE_LINT_H

#include "lang/compile/compile.h"

/* Warns of variables, components and `uses` names that look like misspellings, in all files but the shipped
   ones. The variables in `set_variables` are known to exist, and draw no warning. */
void sr_lint_spelling(const sr_compilation *compilation, sr_strings set_variables);

/* Warns of unused `let` names, forgotten quotes, and rules that never fire or always conflict. It looks only
   at the files that are marked as examined. */
void sr_lint_logic(const sr_compilation *compilation);

#endif
