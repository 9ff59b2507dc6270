#include "runtime/stored/bounds.h"

#include <sys/stat.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"
#include "runtime/system/quote.h"

enum { LARGEST_TARGET_LIST = 256 << 20 };

bool sr_bounds_is_same_folder(sr_arena *arena, const char *left, const char *right) {
    if (!left || !right) {
        return false;
    }
    const char *resolved = sr_path_resolve(arena, left);
    return resolved && sr_text_equal(resolved, sr_path_resolve(arena, right));
}

bool sr_bounds_check_links(const char *build, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *home = sr_path_join(arena, build, SR_STORED_FOLDER);
    const char *state = sr_path_parent(arena, home);
    sr_strings paths = {0};
    SR_PUSH(arena, paths, state);
    SR_PUSH(arena, paths, home);
    sr_strings names = {0};
    sr_file_list(arena, home, &names);
    SR_EACH(name, names) {
        SR_PUSH(arena, paths, sr_path_join(arena, home, *name));
    }
    SR_EACH(path, paths) {
        struct stat status;
        if (lstat(*path, &status) == 0 && S_ISLNK(status.st_mode)) {
            return sr_fail(diagnostics,
                           "%s is a symbolic link, so the plan would change files elsewhere\n"
                           "run `rm -r %s`, and then `scorep-rules apply` with your options or with --undo",
                           *path, sr_quote(arena, sr_quote_shell, state));
        }
    }
    return true;
}

sr_strings sr_bounds_target_folders(sr_arena *arena, const char *build) {
    const char *list = sr_path_join(arena, build, "CMakeFiles/TargetDirectories.txt");
    return sr_text_split(arena, sr_file_read(arena, list, LARGEST_TARGET_LIST, NULL), "\n");
}

sr_map sr_bounds_folders(sr_arena *arena, const char *build) {
    sr_strings named = sr_bounds_target_folders(arena, build);
    SR_PUSH(arena, named, build);
    sr_map folders = {0};
    SR_EACH(folder, named) {
        const char *resolved = sr_path_resolve(arena, *folder);
        if (resolved) {
            sr_map_mark(arena, &folders, resolved);
        }
    }
    return folders;
}

bool sr_bounds_contain(sr_arena *arena, const sr_map *folders, const char *path) {
    const char *folder = sr_path_resolve(arena, sr_path_parent(arena, path));
    while (folder && !sr_text_equal(folder, "/")) {
        if (sr_map_find(folders, folder)) {
            return true;
        }
        folder = sr_path_parent(arena, folder);
    }
    return false;
}
