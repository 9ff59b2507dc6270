/* Imports a build tree by running CMake on it once, with the probe and a query to the File API. */
#ifndef SR_CMAKE_FRESH_IMPORT_H
#define SR_CMAKE_FRESH_IMPORT_H

#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/tree/tree.h"

/* On entry `saved` says what to import, in its globs and in its project's `watched`. This fills in the models
   and the stamps, in `arena`. The first stamp is the cache's. Reports and returns false on failure. */
bool sr_import_afresh(sr_arena *arena, sr_tree *tree, sr_saved_import *saved);

#endif
