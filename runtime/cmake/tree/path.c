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
