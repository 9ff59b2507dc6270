/* A copy of the cache on disk, which outlives a killed run and can be put back on a full disk. */
#ifndef SR_CMAKE_BACKUP_H
#define SR_CMAKE_BACKUP_H

#include "runtime/cmake/stamp.h"
#include "runtime/cmake/tree.h"

typedef struct {
    sr_stamp cache;
    sr_stamp check;     /* The file that CMake touches whenever it has looked at the cache. */
    sr_stamp generated; /* A file that CMake writes whenever it has generated the build files. */
    sr_stamp globs;     /* A file that changes with the matches of any CONFIGURE_DEPENDS glob. */
    int64_t time;       /* When the backup was made, by the file system's clock. */
} sr_backup;

/* The stamp of the tree's cmake.check_cache. */
sr_stamp sr_backup_check_stamp(const sr_tree *tree);

/* Needs the probe's folder. On failure the reason is in errno. */
bool sr_backup_make(const sr_tree *tree, sr_backup *backup);

/* Puts back the cache with its time. On failure the reason is in errno, and the copy stays. */
bool sr_backup_restore(const sr_tree *tree);

void sr_backup_discard(const sr_tree *tree);

/* Returns whether a killed run left a backup.
   If it also left the probe in the cache, the backup is restored. */
bool sr_backup_recover(sr_tree *tree);

#endif
