#include "runtime/model/model.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lang/base/file.h"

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

bool sr_target_is_linked(const sr_target *target) {
    return sr_target_is_built(target) && target->type != SR_STATIC_LIBRARY &&
           target->type != SR_OBJECT_LIBRARY;
}

bool sr_link_item_is_flag(const char *item) {
    return item[0] == '-' && item[1] != 'l';
}

/* The length of a file's name before ".so", ".so.1.2", ".a" and the like, or its whole length. */
static size_t stem_length(const char *name) {
    static const char *const suffixes[] = {".so", ".a", ".dylib"};
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        for (size_t i = 0; i < SR_COUNT(suffixes); i++) {
            const char *rest = sr_text_starts(dot, suffixes[i]) ? dot + strlen(suffixes[i]) : NULL;
            if (rest && (!*rest || (*rest == '.' && isdigit((unsigned char)rest[1])))) {
                return (size_t)(dot - name);
            }
        }
    }
    return strlen(name);
}

const char *sr_library_name(sr_arena *arena, const char *item) {
    if (sr_text_starts(item, "-l") && item[2] != ':') {
        return item + 2 + strspn(item + 2, " ");
    }
    const char *name = sr_path_name(sr_text_starts(item, "-l:") ? item + 3 : item);
    size_t length = stem_length(name);
    size_t prefix = name[length] && sr_text_starts(name, "lib") ? 3 : 0;
    return name[length] ? sr_text_slice(arena, name + prefix, length - prefix) : name;
}
