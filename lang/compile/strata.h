/* Ordering the rules that say facts. Private to lang/compile. */
#ifndef SR_COMPILE_STRATA_H
#define SR_COMPILE_STRATA_H

#include "lang/compile/compilation.h"

/* Fills the program's strata from its code, and reports a fact that depends on its own absence. */
void sr_strata_order(sr_compilation *compilation);

#endif
