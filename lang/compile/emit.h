/* Code generation. Private to lang/compile. */
#ifndef SR_COMPILE_EMIT_H
#define SR_COMPILE_EMIT_H

#include "lang/compile/compilation.h"

/* Writes a routine for each `let` and for each rule that is not removed, and fills the tables that the code
   refers to. It also runs after errors, since sr_strata_order finds more of them in the code. Such code is
   never run. */
void sr_emit_program(sr_compilation *compilation);

#endif
