/* The files that a configure may rewrite, as they were before it ran. Saving a file gives no right to put it
   back: restore.h decides which changes were CMake's. */
#ifndef SR_CMAKE_SNAPSHOT_H
#define SR_CMAKE_SNAPSHOT_H

#include <sys/types.h>

#include "runtime/cmake/tree/layout.h"

/* What a file is, going by its name and place. */
typedef enum {
    SR_FILE_UNKNOWN,   /* It may be the user's, or one that the project's CMake code writes. */
    SR_FILE_BUILD,     /* CMake's generator writes it, to say how to build. */
    SR_FILE_MANIFEST,  /* The same, and the build runs CMake again if an input is newer than this file. */
    SR_FILE_SCRIPT,    /* The generator writes it, to list the tests or to install. See also test_list.h. */
    SR_FILE_BUILD_LOG, /* Ninja's record of what it has built, which CMake has Ninja update. */
    SR_FILE_HEADER_LOG /* Ninja's record of the headers that each object needs, which CMake has it renumber.
                        */
} sr_file_role;

typedef struct {
    sr_file_role role;
    sr_stamp stamp; /* With a size of -1 for a script that did not exist. */
    mode_t mode;
    /* The old contents are in memory, or under a second name on disk. With neither, they were not kept. */
    const char *text;
    const char *second_name;
} sr_saved_file;

typedef struct {
    sr_map files;   /* From path to sr_saved_file. */
    sr_map folders; /* The set of folders that were listed. A file there that is not in `files` is new. */
} sr_snapshot;

/* Saves all of the generator's files. Of the others it saves those in the build tree, and those in the source
   tree that were written since the build tree was made, within the limits in snapshot.c.
   Needs the probe's folder, where the second names go. */
sr_snapshot sr_snapshot_take(sr_arena *arena, const sr_tree *tree, const sr_build_layout *layout);

/* Removes the second names. */
void sr_snapshot_discard(const sr_snapshot *snapshot);

#endif
