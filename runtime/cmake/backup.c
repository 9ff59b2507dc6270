#include "runtime/cmake/backup.h"

#include <stdio.h>
#include <sys/stat.h>

#include "lang/base/file.h"
#include "runtime/cmake/cache.h"
#include "runtime/cmake/globs.h"
#include "runtime/cmake/probe.h"

static const char *copy_path(const sr_tree *tree) {
    return sr_probe_path(tree, "cache-backup");
}

static sr_stamp stamp_in(const sr_tree *tree, const char *name) {
    return sr_stamp_take(sr_path_join(tree->arena, tree->build_directory, name));
}

sr_stamp sr_backup_check_stamp(const sr_tree *tree) {
    return stamp_in(tree, "CMakeFiles/cmake.check_cache");
}

bool sr_backup_make(const sr_tree *tree, sr_backup *backup) {
    backup->cache = sr_stamp_take(sr_cache_path(tree));
    backup->check = sr_backup_check_stamp(tree);
    backup->generated = stamp_in(tree, "CMakeFiles/TargetDirectories.txt");
    backup->globs = sr_stamp_take(sr_globs_path(tree));
    const char *copy = copy_path(tree);
    struct stat original;
    size_t length = 0;
    const char *text = sr_file_read(tree->arena, backup->cache.path, SIZE_MAX / 4, &length);
    /* The copy gets the cache's mode while it is still empty, since a cache may hold secrets. */
    if (!text || stat(backup->cache.path, &original) != 0 || !sr_file_write(copy, "", 0) ||
        chmod(copy, original.st_mode & 0777) != 0 || !sr_file_write(copy, text, length)) {
        return false;
    }
    backup->time = sr_stamp_take(copy).time;
    return sr_stamp_restore((sr_stamp){.path = copy, .time = backup->cache.time});
}

bool sr_backup_restore(const sr_tree *tree) {
    return rename(copy_path(tree), sr_cache_path(tree)) == 0;
}

void sr_backup_discard(const sr_tree *tree) {
    sr_file_remove_tree(copy_path(tree));
}

bool sr_backup_recover(sr_tree *tree) {
    sr_stamp copy = sr_stamp_take(copy_path(tree));
    if (copy.size > 0 && sr_cache_read(tree) && sr_probe_is_cached(tree)) {
        sr_backup_restore(tree);
    }
    sr_backup_discard(tree);
    return copy.size >= 0;
}
