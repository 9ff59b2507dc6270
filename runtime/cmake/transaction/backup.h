/* A copy of the cache on disk, which outlives a killed run and can be put back on a full disk. */
#ifndef SR_CMAKE_BACKUP_H
#define SR_CMAKE_BACKUP_H

#include "runtime/cmake/tree/tree.h"

/* Needs the probe's folder. On failure the reason is in errno. */
bool sr_backup_make(const sr_tree *tree);

/* Puts back the cache with its time. On failure the reason is in errno, and the copy stays. */
bool sr_backup_restore(const sr_tree *tree);

void sr_backup_discard(const sr_tree *tree);

/* Returns whether a killed run left a backup. If it also left the probe in the cache, or the cache cut short,
   the backup is restored. */
bool sr_backup_recover(sr_tree *tree);

#endif
