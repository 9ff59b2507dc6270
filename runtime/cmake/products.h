/* Keeping a reconfigure from making work for the build. Projects rewrite headers each time that they are
   configured, with a new date or just a new file time, and some change their own flags. */
#ifndef SR_CMAKE_PRODUCTS_H
#define SR_CMAKE_PRODUCTS_H

#include "runtime/cmake/stamp.h"
#include "runtime/cmake/tree.h"

typedef struct {
    sr_stamp stamp;
    const char *text; /* The contents, or NULL if they are kept in the file `link`. */
    const char *link;
    bool commands; /* It is a build file with compile or link commands, rather than a source. */
} sr_product;

typedef struct {
    sr_arena arena;
    SR_VECTOR(sr_product) list;
    sr_stamps structure; /* Makefiles that are not kept. The kept ones fit only while these are unchanged. */
    size_t kept_bytes;
    size_t renamed; /* How many `link` files there are. */
} sr_products;

/* Remembers the sources and the build files in the tree that are no newer than `configured`.
   It needs the probe's folder, and passes over what it cannot keep. */
void sr_products_save(const sr_tree *tree, int64_t configured, sr_products *products);

/* Gives each source that was rewritten its old time, and its old contents too if `contents` is set;
   without that, a changed one stays as it is. Returns false if one could not be put back. */
bool sr_products_restore_sources(const sr_products *products, bool contents);

bool sr_products_commands_differ(const sr_products *products);

/* Puts the old build files back. Returns false if it cannot. */
bool sr_products_restore_commands(const sr_products *products);

void sr_products_free(sr_products *products);

#endif
