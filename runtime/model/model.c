#include "runtime/model/model.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lang/support/file.h"
#include "lang/support/path.h"

const char *sr_target_type_name(sr_target_type type) {
    static const char *const names[SR_TARGET_TYPE_COUNT] = {
        [SR_EXECUTABLE] = "EXECUTABLE",          [SR_STATIC_LIBRARY] = "STATIC_LIBRARY",
        [SR_SHARED_LIBRARY] = "SHARED_LIBRARY",  [SR_MODULE_LIBRARY] = "MODULE_LIBRARY",
        [SR_OBJECT_LIBRARY] = "OBJECT_LIBRARY",  [SR_INTERFACE_LIBRARY] = "INTERFACE_LIBRARY",
        [SR_UNKNOWN_LIBRARY] = "UNKNOWN_LIBRARY"};
    return names[type];
}

bool sr_target_type_parse(const char *name, sr_target_type *type) {
    for (sr_target_type candidate = 0; candidate < SR_TARGET_TYPE_COUNT; candidate++) {
        if (strcasecmp(name, sr_target_type_name(candidate)) == 0) {
            *type = candidate;
            return true;
        }
    }
    return false;
}

bool sr_target_is_built(const sr_target *target) {
    return !target->imported && target->type != SR_INTERFACE_LIBRARY && target->type != SR_UNKNOWN_LIBRARY;
}

bool sr_target_is_outside(const sr_target *target) {
    return !sr_path_is_under(target->directory, ".");
}

bool sr_target_is_linked(const sr_target *target) {
    return sr_target_is_built(target) && target->type != SR_STATIC_LIBRARY &&
           target->type != SR_OBJECT_LIBRARY;
}

sr_steps sr_steps_of_language(sr_steps compiles, size_t first) {
    size_t end = first;
    while (end < compiles.count && compiles.items[end].language == compiles.items[first].language) {
        end++;
    }
    return (sr_steps){.items = compiles.items + first, .count = end - first};
}

bool sr_path_is_unity_source(const char *path) {
    return strstr(path, ".dir/Unity/unity_") != NULL;
}

bool sr_link_item_is_flag(const char *item) {
    return item[0] == '-' && item[1] != 'l';
}

/* Whether the text is a library's suffix, with or without a version, as ".a" and ".so.1.2" are. */
static bool is_library_suffix(const char *text) {
    static const char *const suffixes[] = {".so", ".a", ".dylib"};
    for (size_t i = 0; i < SR_COUNT(suffixes); i++) {
        if (sr_text_starts(text, suffixes[i])) {
            const char *rest = text + strlen(suffixes[i]);
            return !*rest || (*rest == '.' && isdigit((unsigned char)rest[1]));
        }
    }
    return false;
}

/* Returns where the library's suffix starts in a file's name, or NULL if it has none. */
static const char *find_library_suffix(const char *name) {
    const char *dot = strchr(name, '.');
    while (dot && !is_library_suffix(dot)) {
        dot = strchr(dot + 1, '.');
    }
    return dot;
}

const char *sr_library_name(sr_arena *arena, const char *item) {
    if (sr_text_starts(item, "-l:")) {
        item += strlen("-l:");
    } else if (sr_text_starts(item, "-l")) {
        item += strlen("-l");
        return item + strspn(item, " ");
    }
    const char *name = sr_path_name(item);
    const char *suffix = find_library_suffix(name);
    if (!suffix) {
        return name;
    }
    if (sr_text_starts(name, "lib")) {
        name += strlen("lib");
    }
    return sr_text_slice(arena, name, (size_t)(suffix - name));
}
