/* Telling, without the program, whether a change to the project can matter to the plan.

   The fingerprint changes with every comment and every cache entry, which costs nothing while the program is
   there to work out the plan again. The basis changes only with what rules commonly decide by. */
#ifndef SR_STORED_BASIS_H
#define SR_STORED_BASIS_H

#include "lang/support/text.h"

/* Returns a hash of the flags and libraries of the targets in the tree `build`, and of the files `inputs`. Of
   the cache among those, only the entries count that rules read. */
const char *sr_stored_basis(sr_arena *arena, const char *build, sr_strings inputs);

#endif
