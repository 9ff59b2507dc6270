#include "runtime/cmake/tree/path.h"

#include <string.h>

#include "lang/support/file.h"

const char *sr_path_collapse(sr_arena *arena, const char *directory, const char *path) {
    sr_strings names = sr_text_split(arena, sr_path_join(arena, directory, path), "/");
    sr_strings kept = {0};
    SR_EACH(name, names) {
        if (sr_text_equal(*name, "..")) {
            if (kept.count > 0) {
                kept.count--;
            }
        } else if (!sr_text_equal(*name, ".")) {
            SR_PUSH(arena, kept, *name);
        }
    }
    return sr_text_format(arena, "/%s", sr_strings_join(arena, kept, "/"));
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
