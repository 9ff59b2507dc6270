/* A project that calls file(GLOB) with CONFIGURE_DEPENDS reconfigures whenever the matches change, although
   no file that CMake read has changed. These functions find what such a build watches. */
#ifndef SR_CMAKE_GLOBS_H
#define SR_CMAKE_GLOBS_H

#include "runtime/cmake/tree/tree.h"

/* The script in which CMake keeps those globs with their matches. It need not exist. */
const char *sr_globs_path(const sr_tree *tree);

/* The folders that the globs start in, and those that have matches. */
sr_strings sr_globs_folders(sr_arena *arena, const sr_tree *tree);

#endif
