#include "runtime/cmake/tree/compilers.h"

#include <string.h>

#include "lang/base/file.h"
#include "runtime/system/process.h"

enum { LARGEST_RECORD = 4 << 20 };

const char *sr_compilers_record_folder(const sr_tree *tree) {
    static const char *const parts[] = {"CMAKE_CACHE_MAJOR_VERSION", "CMAKE_CACHE_MINOR_VERSION",
                                        "CMAKE_CACHE_PATCH_VERSION"};
    sr_strings numbers = {0};
    for (size_t i = 0; i < SR_COUNT(parts); i++) {
        const char *number = sr_map_get(&tree->cache, parts[i]);
        SR_PUSH(tree->arena, numbers, number ? number : "0");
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

/* `entry` is CMAKE_<LANG>_COMPILER. Returns NULL if that language was never enabled. */
static const char *recorded_compiler(sr_arena *arena, const char *folder, const char *entry) {
    int length = (int)(strlen(entry) - strlen("CMAKE__COMPILER"));
    const char *path =
        sr_text_format(arena, "%s/CMake%.*sCompiler.cmake", folder, length, entry + strlen("CMAKE_"));
    const char *text = sr_file_read(arena, path, LARGEST_RECORD, NULL);
    const char *start = sr_text_format(arena, "set(%s \"", entry);
    const char *found = text ? strstr(text, start) : NULL;
    return found ? sr_text_slice(arena, found + strlen(start), strcspn(found + strlen(start), "\"")) : NULL;
}

const char *sr_compilers_changes(const sr_tree *tree, const char *search_path) {
    sr_buffer changes = {.arena = tree->arena};
    const char *folder = sr_compilers_record_folder(tree);
    SR_EACH(entry, tree->cache.entries) {
        const char *name = entry->value;
        bool bare = folder && sr_text_like(entry->key, "CMAKE_?*_COMPILER") && *name && !strpbrk(name, "/;");
        const char *recorded = bare ? recorded_compiler(tree->arena, folder, entry->key) : NULL;
        const char *found = recorded ? sr_process_find_in(tree->arena, name, search_path) : NULL;
        if (recorded && !sr_text_equal(recorded, found)) {
            sr_buffer_print(&changes, "  %s would change from '%s' to '%s'\n", entry->key, recorded,
                            found ? found : "not found");
        }
    }
    return changes.length ? sr_buffer_text(&changes) : NULL;
}
