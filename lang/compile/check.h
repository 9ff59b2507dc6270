/* Finding the mistakes in conditions and outputs that show without a model. Private to lang/compile. */
#ifndef SR_COMPILE_CHECK_H
#define SR_COMPILE_CHECK_H

#include "lang/compile/compilation.h"

/* Reports a file's unknown names and options, impossible comparisons, and outputs in the wrong phase. It also
   sets each rule's phase, and marks the `let` names that are used. The file's rules must be listed, and its
   `let` names bound. */
void sr_check_unit(sr_compilation *compilation, sr_unit *unit);

#endif
