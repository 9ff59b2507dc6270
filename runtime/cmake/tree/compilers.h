/* A cache may name a compiler without its folder. If PATH then leads to another one, CMake deletes the cache
   and every object, before any script of ours can object. */
#ifndef SR_CMAKE_COMPILERS_H
#define SR_CMAKE_COMPILERS_H

#include "runtime/cmake/tree/tree.h"

/* Returns a line for each compiler that would be another one if PATH were `search_path`, or else NULL. */
const char *sr_compilers_changes(const sr_tree *tree, const char *search_path);

/* Returns the folder CMakeFiles/VERSION, where the tree's CMake has recorded its compilers, or NULL. */
const char *sr_compilers_record_folder(const sr_tree *tree);

/* Returns the value that CMake has recorded in that folder for CMAKE_<language>_<variable>, or NULL. */
const char *sr_compilers_recorded(sr_arena *arena, const char *folder, const char *language,
                                  const char *variable);

#endif
