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

const char *sr_path_resolve(sr_arena *arena, const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) {
        return NULL;
    }
    return sr_text_copy(arena, resolved);
}
