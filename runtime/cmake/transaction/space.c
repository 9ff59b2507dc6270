#include "runtime/cmake/transaction/space.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "runtime/cmake/probe/probe.h"
#include "runtime/cmake/tree/cache.h"

enum { MARGIN = 128 << 10 };

/* The manifests are written side by side, and the other files one after another. A plan makes them longer. */
static int64_t bytes_needed(const sr_tree *tree, const sr_snapshot *snapshot) {
    int64_t manifests = 0;
    int64_t largest_other = sr_stamp_take(sr_cache_path(tree)).size;
    SR_EACH(entry, snapshot->files.entries) {
        const sr_saved_file *file = entry->value;
        if (file->role == SR_FILE_MANIFEST) {
            manifests += file->stamp.size;
        } else if (file->role != SR_FILE_UNKNOWN && file->stamp.size > largest_other) {
            largest_other = file->stamp.size;
        }
    }
    return (manifests + largest_other) * 3 / 2 + MARGIN;
}

/* The room is really taken for a moment, because statvfs knows nothing of quotas. */
int sr_space_check(const sr_tree *tree, const sr_snapshot *snapshot) {
    const char *path = sr_probe_path(tree, "room");
    int descriptor = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return errno;
    }
    int reason = posix_fallocate(descriptor, 0, bytes_needed(tree, snapshot));
    /* A network file system may report a failed write only now. */
    if (close(descriptor) != 0 && reason == 0) {
        reason = errno;
    }
    unlink(path);
    if (reason == ENOSPC || reason == EDQUOT || reason == EFBIG) {
        return reason;
    }
    return 0;
}
