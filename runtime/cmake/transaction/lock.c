#include "runtime/cmake/transaction/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/transaction/backup.h"
#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/system/quote.h"

static const char *user_name(sr_arena *arena, uid_t user) {
    const struct passwd *entry = getpwuid(user);
    if (!entry) {
        return sr_text_format(arena, "#%lu", (unsigned long)user);
    }
    return sr_text_copy(arena, entry->pw_name);
}

/* Returns the permissions by which the owner of a shared folder can change what we make in it, or 0. In a
   sticky folder nobody may replace another's file, so that is not shared. */
static mode_t sharing_permissions(const struct stat *folder) {
    if (folder->st_mode & S_ISVTX) {
        return 0;
    }
    if (folder->st_mode & S_IWOTH) {
        return S_IRWXG | S_IRWXO;
    }
    bool new_files_get_its_group = (folder->st_mode & S_ISGID) || folder->st_gid == getegid();
    if ((folder->st_mode & S_IWGRP) && new_files_get_its_group) {
        return S_IRWXG;
    }
    return 0;
}

/* CMake and we create folders in the tree, and its owner must be able to change and remove them afterwards.
   So another user, root included, may go on only in a shared tree, and then with a umask that keeps it
   shared. The owner is whoever first configured the tree, and so made its CMakeFiles folder. */
static bool admit_user(const sr_tree *tree) {
    sr_arena *arena = tree->arena;
    struct stat folder;
    if (stat(sr_path_join(arena, tree->build_directory, "CMakeFiles"), &folder) != 0 ||
        folder.st_uid == geteuid()) {
        return true;
    }
    mode_t permissions = sharing_permissions(&folder);
    if (permissions != 0) {
        umask(umask(0) & ~permissions);
        return true;
    }
    const char *owner = user_name(arena, folder.st_uid);
    return sr_fail(tree->diagnostics,
                   "CMake must run on '%s', but the tree belongs to %s, who could not change the files that "
                   "this would leave; run this command as %s, or configure a build tree of your own:\n"
                   "  cmake -S %s -B BUILD",
                   tree->shown_path, owner, owner, sr_quote(arena, sr_quote_shell, tree->source_directory));
}

static bool is_writable(const sr_tree *tree) {
    return access(tree->build_directory, W_OK) == 0 && access(sr_cache_path(tree), W_OK) == 0;
}

/* Clears away anything of the wrong kind that stands where the state directory or the lock belongs. */
static int open_lock(const sr_tree *tree) {
    const char *path = sr_path_join(tree->arena, tree->state_directory, "lock");
    if (!sr_file_is_directory(tree->state_directory)) {
        unlink(tree->state_directory);
    }
    if (sr_file_is_directory(path)) {
        sr_file_remove_tree(path);
    }
    if (!sr_file_make_directories(tree->state_directory)) {
        return -1;
    }
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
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
    struct stat state;
    if (is_writable(tree) && stat(tree->state_directory, &state) == 0 && state.st_uid != geteuid()) {
        return sr_fail(tree->diagnostics,
                       "'%s' belongs to %s; have them hand it over with chown -R, or give it another name",
                       tree->state_directory, user_name(tree->arena, state.st_uid));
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
    if (!is_writable(tree)) {
        return refuse(tree, errno);
    }
    if (!admit_user(tree)) {
        return false;
    }
    tree->lock = open_lock(tree);
    if (tree->lock < 0) {
        return refuse(tree, errno);
    }
    wait_for_lock(tree);
    if (sr_backup_recover(tree)) {
        sr_file_api_withdraw(tree, SR_QUERY_OF_ONE_RUN);
    }
    return sr_cache_read(tree);
}
