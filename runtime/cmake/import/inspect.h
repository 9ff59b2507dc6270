/* One reconfigure with the probe and the File API, and the models that come of it. */
#ifndef SR_CMAKE_INSPECT_H
#define SR_CMAKE_INSPECT_H

#include "runtime/cmake/import/digest.h"
#include "runtime/cmake/tree/tree.h"

/* Takes the digest's `watched` and globs, and fills in the rest, in `arena`.
   The first stamp is the cache's. Reports and returns false on failure. */
bool sr_inspect_tree(sr_arena *arena, sr_tree *tree, sr_digest *digest);

#endif
