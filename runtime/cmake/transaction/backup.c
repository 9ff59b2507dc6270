#include "runtime/cmake/transaction/backup.h"

#include <stdio.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "runtime/cmake/probe/probe.h"
#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/stamp.h"

static const char *copy_path(const sr_tree *tree) {
    return sr_probe_path(tree, "cache-backup");
}

bool sr_backup_make(const sr_tree *tree) {
    const char *cache = sr_cache_path(tree);
    const char *copy = copy_path(tree);
    struct stat original;
    size_t length = 0;
    const char *text = sr_file_read(tree->arena, cache, SIZE_MAX / 4, &length);
    if (!text || stat(cache, &original) != 0) {
        return false;
    }
    /* The copy gets the cache's mode while it is still empty, since a cache may hold secrets. */
    return sr_file_write(copy, "", 0) && chmod(copy, original.st_mode & 0777) == 0 &&
           sr_file_write(copy, text, length) && sr_stamp_restore(sr_stamp_of(copy, &original));
}

bool sr_backup_restore(const sr_tree *tree) {
    return rename(copy_path(tree), sr_cache_path(tree)) == 0;
}

void sr_backup_discard(const sr_tree *tree) {
    sr_file_remove_tree(copy_path(tree));
}

bool sr_backup_recover(sr_tree *tree) {
    sr_stamp copy = sr_stamp_take(copy_path(tree));
    if (copy.size > 0 && sr_cache_read(tree) && (sr_probe_is_cached(tree) || !tree->cache_is_whole)) {
        sr_backup_restore(tree);
    }
    sr_backup_discard(tree);
    return copy.size >= 0;
}
