/* One reconfigure with the probe and the File API, and the models that come of it. */
#ifndef SR_CMAKE_FRESH_IMPORT_H
#define SR_CMAKE_FRESH_IMPORT_H

#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/tree/tree.h"

/* Takes the saved's `watched` and globs, and fills in the rest, in `arena`.
   The first stamp is the cache's. Reports and returns false on failure. */
bool sr_import_afresh(sr_arena *arena, sr_tree *tree, sr_saved_import *saved);

#endif
