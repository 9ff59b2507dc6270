/* The sources that a configure writes. Projects rewrite them every time, with a new date or just a new file
   time, and that would make work for the build. */
#ifndef SR_CMAKE_PRODUCTS_H
#define SR_CMAKE_PRODUCTS_H

#include "runtime/cmake/stamp.h"
#include "runtime/cmake/tree.h"

/* A small file as it was. */
typedef struct {
    sr_stamp stamp;
    const char *text;
} sr_product;

typedef SR_VECTOR(sr_product) sr_products;

/* Adds the file, unless it is large or cannot be read. */
void sr_products_keep(sr_arena *arena, sr_stamp stamp, sr_products *products);

/* Keeps the sources in the build tree that are no newer than `configured`. */
sr_products sr_products_save_sources(sr_arena *arena, const sr_tree *tree, int64_t configured);

/* Keeps the sources in the source tree that were written since the build tree was made. They may be the
   user's, so they are fit only for getting their times back. */
sr_products sr_products_save_recent(sr_arena *arena, const sr_tree *tree);

/* Gives each file that was rewritten its old time, and its old contents too if `contents` is set;
   without that, a changed one stays as it is. Returns false if one could not be put back. */
bool sr_products_restore(sr_products products, bool contents);

#endif
