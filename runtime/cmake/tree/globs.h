/* A project that calls file(GLOB) with CONFIGURE_DEPENDS reconfigures whenever the matches change, although
   no file that CMake read has changed. These functions find what such a build watches. */
#ifndef SR_CMAKE_GLOBS_H
#define SR_CMAKE_GLOBS_H

#include "runtime/cmake/tree/tree.h"

/* Returns a text that changes whenever a configure finds other matches for one of those globs. */
const char *sr_globs_describe(sr_arena *arena, const sr_tree *tree);

/* The folders that the globs start in, and those that have matches. */
sr_strings sr_globs_folders(sr_arena *arena, const sr_tree *tree);

#endif
