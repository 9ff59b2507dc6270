/* Imports a build tree by running CMake on it once, with the probe and a query to the File API. */
#ifndef SR_CMAKE_FRESH_IMPORT_H
#define SR_CMAKE_FRESH_IMPORT_H

#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/probe/probe.h"

/* On entry `saved` says what to import, in its globs and in its project's `watched`. This fills in the models
   and the stamps, in `arena`. The first stamp is the cache's. Reports and returns false on failure. */
bool sr_import_afresh(sr_arena *arena, sr_tree *tree, sr_saved_import *saved);

/* The same without running CMake, from what the last configure of a tree with an applied plan has left.
   `covered` is what that configure recorded, and takes the place of `watched` and `target_globs`. */
bool sr_import_left_model(sr_arena *arena, sr_tree *tree, const sr_probe_request *covered,
                          sr_saved_import *saved);

#endif
