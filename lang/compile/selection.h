/* Deciding which rules take part. Private to lang/compile. */
#ifndef SR_COMPILE_SELECTION_H
#define SR_COMPILE_SELECTION_H

#include "lang/compile/compilation.h"

/* Fills each unit's `rules`, and marks those that `disable` or --no-std removes. It reports an id that is
   used twice, and a `disable` that matches nothing. */
void sr_selection_make(sr_compilation *compilation);

#endif
