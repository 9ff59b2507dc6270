/* The commands in a tree's build files. A reconfigure can change them although nothing was edited: under
   another environment, or when the project defines the date or adds to its own flags. */
#ifndef SR_CMAKE_BUILDFILES_H
#define SR_CMAKE_BUILDFILES_H

#include "runtime/cmake/products.h"

typedef struct {
    const char *path;
    const char *kept; /* A second name for the old file, in the probe's folder. */
} sr_linked_file;

typedef struct {
    SR_VECTOR(sr_linked_file) linked; /* Ninja's files, or the two with which Make regenerates the rest. */
    sr_products make;                 /* Each target's flags.make and link.txt. */
    sr_stamps structure; /* Files that are not kept. The kept ones fit only while these are unchanged. */
} sr_buildfiles;

typedef enum {
    SR_COMMANDS_SAME,
    SR_COMMANDS_OTHER_DEFINITIONS, /* Or include folders. Few rules read either. */
    SR_COMMANDS_OTHER_FLAGS        /* Or libraries. */
} sr_commands_change;

/* Needs the probe's folder. */
sr_buildfiles sr_buildfiles_save(sr_arena *arena, const sr_tree *tree);

sr_commands_change sr_buildfiles_compare(const sr_buildfiles *saved);

/* After a success: puts the old commands back, as if CMake had just written them.
   Returns false if it cannot. */
bool sr_buildfiles_restore(const sr_buildfiles *saved);

/* After a failure: puts back all that was kept, with its old time.
   The build must then regenerate the rest. */
bool sr_buildfiles_roll_back(const sr_buildfiles *saved);

void sr_buildfiles_discard(const sr_buildfiles *saved);

#endif
