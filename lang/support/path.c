#include "lang/support/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/text.h"

const char *sr_path_join(sr_arena *arena, const char *directory, const char *name) {
    if (name[0] == '/') {
        return name;
    }
    if (sr_text_ends(directory, "/")) {
        return sr_text_format(arena, "%s%s", directory, name);
    }
    return sr_text_format(arena, "%s/%s", directory, name);
}

const char *sr_path_parent(sr_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    if (slash == path) {
        return "/";
    }
    return sr_text_slice(arena, path, (size_t)(slash - path));
}

const char *sr_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return path;
    }
    return slash + 1;
}

/* Moves `*path` to the start of its next part that is not ".", and returns the length of that part. Returns 0
   at the end of the path. */
static size_t find_part(const char **path) {
    for (;;) {
        *path += strspn(*path, "/");
        size_t length = strcspn(*path, "/");
        if (length != 1 || **path != '.') {
            return length;
        }
        *path += 1;
    }
}

bool sr_path_is_under(const char *path, const char *folder) {
    if (!*path || !*folder || (*path == '/') != (*folder == '/')) {
        return false;
    }
    for (size_t length = find_part(&folder); length > 0; length = find_part(&folder)) {
        if (find_part(&path) != length || strncmp(path, folder, length) != 0) {
            return false;
        }
        path += length;
        folder += length;
    }
    bool leaves_folder = find_part(&path) == 2 && sr_text_starts(path, "..");
    return !leaves_folder;
}

const char *sr_path_resolve(sr_arena *arena, const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) {
        return NULL;
    }
    return sr_text_copy(arena, resolved);
}

const char *sr_path_relative(sr_arena *arena, const char *top, const char *path) {
    sr_strings from = sr_text_split(arena, top, "/");
    sr_strings to = sr_text_split(arena, path, "/");
    size_t shared = 0;
    while (shared < from.count && shared < to.count && strcmp(from.items[shared], to.items[shared]) == 0) {
        shared++;
    }
    sr_strings parts = {0};
    for (size_t i = shared; i < from.count; i++) {
        SR_PUSH(arena, parts, "..");
    }
    for (size_t i = shared; i < to.count; i++) {
        SR_PUSH(arena, parts, to.items[i]);
    }
    if (parts.count == 0) {
        return ".";
    }
    return sr_strings_join(arena, parts, "/");
}
