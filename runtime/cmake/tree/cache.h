/* Reads a build tree's CMakeCache.txt. */
#ifndef SR_CMAKE_CACHE_H
#define SR_CMAKE_CACHE_H

#include "runtime/cmake/tree/tree.h"

/* A cache entry to set, or to remove if the value is NULL. */
typedef struct {
    const char *name, *value;
} sr_cache_change;

typedef SR_VECTOR(sr_cache_change) sr_cache_changes;

/* The path of the tree's cache. */
const char *sr_cache_path(const sr_tree *tree);

/* Replaces the tree's `cache`, `cache_types` and `cache_is_whole`.
   Reports and returns false if the file cannot be read. */
bool sr_cache_read(sr_tree *tree);

/* Whether the entry keeps the outcome of a search for a file, a program or a package. */
bool sr_cache_is_search(const sr_tree *tree, const char *name);

/* The names of the entries that are meant for users. */
sr_strings sr_cache_public_names(const sr_tree *tree);

/* The tree's configurations, or its build type, which may be "". */
sr_strings sr_cache_configurations(const sr_tree *tree);

#endif
