#include "runtime/cmake/tree/compilers.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/process.h"

enum { LARGEST_RECORD = 4 << 20 };

const char *sr_compilers_record_folder(const sr_tree *tree) {
    static const char *const parts[] = {"CMAKE_CACHE_MAJOR_VERSION", "CMAKE_CACHE_MINOR_VERSION",
                                        "CMAKE_CACHE_PATCH_VERSION"};
    sr_strings numbers = {0};
    for (size_t i = 0; i < SR_COUNT(parts); i++) {
        const char *number = sr_map_get(&tree->cache, parts[i]);
        if (!number) {
            return NULL;
        }
        SR_PUSH(tree->arena, numbers, number);
    }
    const char *version = sr_strings_join(tree->arena, numbers, ".");
    const char *parent = sr_path_join(tree->arena, tree->build_directory, "CMakeFiles");
    sr_strings names = {0};
    sr_file_list(tree->arena, parent, &names);
    SR_EACH(name, names) {
        if (sr_text_equal(*name, version) ||
            sr_text_starts(*name, sr_text_format(tree->arena, "%s-", version))) {
            return sr_path_join(tree->arena, parent, *name);
        }
    }
    return NULL;
}

const char *sr_compilers_recorded(sr_arena *arena, const char *folder, const char *language,
                                  const char *variable) {
    const char *path = sr_text_format(arena, "%s/CMake%sCompiler.cmake", folder, language);
    const char *text = sr_file_read(arena, path, LARGEST_RECORD, NULL);
    if (!text) {
        return NULL;
    }
    const char *assignment = sr_text_format(arena, "set(CMAKE_%s_%s \"", language, variable);
    const char *found = strstr(text, assignment);
    if (!found) {
        return NULL;
    }
    const char *value = found + strlen(assignment);
    return sr_text_slice(arena, value, strcspn(value, "\""));
}

/* Whether a cache entry names a compiler without its folder, so that PATH decides which one it is. */
static bool is_bare_compiler(const sr_map_entry *entry) {
    const char *name = entry->value;
    return sr_text_like(entry->key, "CMAKE_?*_COMPILER") && *name && !strpbrk(name, "/;");
}

const char *sr_compilers_changes(const sr_tree *tree, const char *search_path) {
    const char *folder = sr_compilers_record_folder(tree);
    if (!folder) {
        return NULL;
    }
    sr_buffer changes = {.arena = tree->arena};
    SR_EACH(entry, tree->cache.entries) {
        if (!is_bare_compiler(entry)) {
            continue;
        }
        const char *language = sr_text_slice(tree->arena, entry->key + strlen("CMAKE_"),
                                             strlen(entry->key) - strlen("CMAKE__COMPILER"));
        const char *recorded = sr_compilers_recorded(tree->arena, folder, language, "COMPILER");
        const char *found = sr_process_find_in(tree->arena, entry->value, search_path);
        if (recorded && !sr_text_equal(recorded, found)) {
            sr_buffer_print(&changes, "  %s would change from '%s' to '%s'\n", entry->key, recorded,
                            found ? found : "not found");
        }
    }
    if (changes.length == 0) {
        return NULL;
    }
    return sr_buffer_text(&changes);
}
