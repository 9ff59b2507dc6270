#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "lang/base/file.h"
#include "runtime/cmake/backup.h"
#include "runtime/cmake/cache.h"
#include "runtime/cmake/query.h"
#include "runtime/cmake/tree.h"
#include "runtime/system/quote.h"

/* Clears away anything of the wrong kind that stands where the state directory or the lock belongs. */
static int open_lock(const sr_tree *tree) {
    const char *path = sr_path_join(tree->arena, tree->state_directory, "lock");
    if (!sr_file_is_directory(tree->state_directory)) {
        unlink(tree->state_directory);
    }
    if (sr_file_is_directory(path)) {
        sr_file_remove_tree(path);
    }
    bool writable = access(tree->build_directory, W_OK) == 0 && access(sr_cache_path(tree), W_OK) == 0 &&
                    sr_file_make_directories(tree->state_directory);
    return writable ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
}

/* Some cluster file systems are mounted without locks. There the run goes on without one. */
static void wait_for_lock(const sr_tree *tree) {
    if (flock(tree->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
        return;
    }
    if (tree->progress) {
        tree->progress("waiting for another run on this build tree");
    }
    while (flock(tree->lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    if (tree->progress) {
        tree->progress(NULL);
    }
}

static bool refuse(const sr_tree *tree, int reason) {
    if (reason != EACCES && reason != EROFS && reason != EPERM) {
        return sr_fail(tree->diagnostics, "cannot write in '%s': %s", tree->shown_path, strerror(reason));
    }
    return sr_fail(tree->diagnostics,
                   "CMake must run on '%s', but the tree is read-only (%s); have its owner run this command, "
                   "or configure a build tree of your own:\n  cmake -S %s -B BUILD",
                   tree->shown_path, strerror(reason),
                   sr_quote(tree->arena, sr_quote_shell, tree->source_directory));
}

bool sr_tree_lock(sr_tree *tree) {
    if (tree->lock >= 0) {
        return true;
    }
    tree->lock = open_lock(tree);
    if (tree->lock < 0) {
        return refuse(tree, errno);
    }
    wait_for_lock(tree);
    if (sr_backup_recover(tree)) {
        sr_query_withdraw(tree);
    }
    return sr_cache_read(tree);
}

void sr_tree_close(sr_tree *tree) {
    if (tree && tree->lock >= 0) {
        /* Closing is not enough: CMake inherited the lock, and may have left a daemon behind. */
        flock(tree->lock, LOCK_UN);
        close(tree->lock);
        tree->lock = -1;
    }
}
