#include "runtime/evidence/libraries.h"

#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/process.h"

enum { LONGEST_SCRIPT = 1 << 16, DEEPEST_SCRIPT = 8, MOST_SECONDS = 60 };

static bool is_ignored(const sr_libraries *libraries, const char *item) {
    const char *name = sr_library_name(libraries->binaries->arena, item);
    SR_EACH(glob, libraries->binaries->request->tables.ignored_libraries) {
        if (sr_text_like(name, *glob)) {
            return true;
        }
    }
    return false;
}

/* Returns the file that the linker would take for an item, or NULL. `beside` is a folder to look in first,
   and may be NULL. */
static const char *locate(const sr_libraries *libraries, const char *item, const char *beside) {
    sr_arena *arena = libraries->binaries->arena;
    if (item[0] == '/') {
        return item;
    }
    sr_strings names = {0};
    const char *name = sr_library_name(arena, item);
    if (sr_text_starts(item, "-l:")) {
        SR_PUSH(arena, names, item + strlen("-l:"));
    } else if (!sr_text_starts(item, "-l") && strcmp(name, item) != 0) {
        SR_PUSH(arena, names, item);
    } else {
        SR_PUSH(arena, names, sr_text_format(arena, "lib%s.so", name));
        SR_PUSH(arena, names, sr_text_format(arena, "lib%s.a", name));
    }
    sr_strings folders = {0};
    if (beside) {
        SR_PUSH(arena, folders, beside);
    }
    sr_strings_append(arena, &folders, libraries->folders);
    SR_EACH(folder, folders) {
        SR_EACH(file, names) {
            const char *path = sr_path_join(arena, *folder, *file);
            if (sr_file_exists(path)) {
                return path;
            }
        }
    }
    return NULL;
}

sr_strings sr_libraries_parse_loaded(sr_arena *arena, const char *output) {
    sr_strings loaded = {0};
    sr_strings lines = sr_text_split(arena, output, "\t\n");
    SR_EACH(line, lines) {
        const char *arrow = strstr(*line, " => ");
        const char *path = *line;
        if (arrow) {
            path = arrow + strlen(" => ");
        }
        const char *address = strstr(path, " (0x");
        if (arrow && sr_text_starts(path, "not found")) {
            SR_PUSH(arena, loaded, sr_text_slice(arena, *line, (size_t)(arrow - *line)));
        } else if (path[0] == '/' && address) {
            SR_PUSH(arena, loaded, sr_text_slice(arena, path, (size_t)(address - path)));
        }
    }
    return loaded;
}

/* Lists all that a shared library loads, directly or not. Returns false if that cannot be found out. */
static bool list_loaded(sr_libraries *libraries, const char *path, sr_strings *loaded) {
    sr_arena *arena = libraries->binaries->arena;
    sr_store *store = sr_binaries_store(libraries->binaries);
    const char *file_stamp = sr_store_stamp(arena, path);
    if (!file_stamp) {
        return false;
    }
    const char *search_path = getenv("LD_LIBRARY_PATH");
    const char *key = sr_text_format(arena, "loaded by %s", path);
    const char *stamp = sr_text_format(arena, "%s %s", file_stamp, search_path ? search_path : "");
    if (sr_store_get(store, key, stamp, loaded)) {
        return true;
    }
    sr_command command = {.timeout = MOST_SECONDS};
    SR_PUSH(arena, command.environment, "LC_ALL=C");
    SR_PUSH(arena, command.environment, "LD_PRELOAD");
    SR_PUSH(arena, command.arguments, "ldd");
    SR_PUSH(arena, command.arguments, path);
    sr_outcome outcome = sr_process_run(arena, &command);
    if (outcome.problem) {
        return false;
    }
    *loaded = sr_libraries_parse_loaded(arena, outcome.output);
    sr_store_put(store, key, stamp, *loaded);
    sr_store_flush(store);
    return true;
}

/* Adds a file, or else the gap that `item` leaves. `path` may be NULL. */
static void add_file(sr_libraries *libraries, sr_library *library, const char *item, const char *path,
                     sr_binary_kind kind) {
    const char *stamp = NULL;
    if (path) {
        stamp = sr_store_stamp(libraries->binaries->arena, path);
    }
    if (!stamp) {
        library->gap = sr_text_format(libraries->binaries->arena, "the library %s was not found", item);
        return;
    }
    sr_binary *binary = sr_binaries_add(libraries->binaries, path, stamp, kind);
    SR_PUSH(libraries->binaries->arena, library->files, binary);
}

/* `ldd` does not say who loads what. So whatever an ignored library loads is left out, whoever else does. */
static void add_loaded(sr_libraries *libraries, sr_library *library, const char *path) {
    sr_arena *arena = libraries->binaries->arena;
    sr_strings loaded = {0};
    if (!list_loaded(libraries, path, &loaded)) {
        library->gap = sr_text_format(arena, "ldd cannot tell what %s loads", path);
        return;
    }
    sr_strings left_out = {0};
    SR_EACH(other, loaded) {
        sr_strings under = {0};
        if (is_ignored(libraries, *other) && list_loaded(libraries, *other, &under)) {
            sr_strings_append(arena, &left_out, under);
        }
    }
    SR_EACH(other, loaded) {
        if (!is_ignored(libraries, *other) && !sr_strings_have(left_out, *other)) {
            add_file(libraries, library, *other, locate(libraries, *other, sr_path_parent(arena, path)),
                     SR_BINARY_OUTSIDE_SHARED);
        }
    }
}

sr_strings sr_libraries_parse_script(sr_arena *arena, const char *script) {
    sr_strings items = {0};
    bool in_comment = false;
    sr_strings words = sr_text_split(arena, script, " \t\r\n(),\"");
    SR_EACH(word, words) {
        in_comment |= sr_text_starts(*word, "/*");
        if (!in_comment &&
            (sr_text_starts(*word, "-l") || sr_text_like(*word, "*.a") || strstr(*word, ".so"))) {
            SR_PUSH(arena, items, *word);
        }
        in_comment &= !sr_text_ends(*word, "*/");
    }
    return items;
}

/* Returns the text of a library's file if that is a linker script, as some "libNAME.so" are, or else NULL. */
static const char *read_script(sr_arena *arena, const char *path) {
    size_t length = 0;
    const char *text = sr_file_read(arena, path, LONGEST_SCRIPT, &length);
    if (!text || strlen(text) != length || sr_text_starts(text, "!<")) {
        return NULL;
    }
    return text;
}

static void add_item(sr_libraries *libraries, sr_library *library, const char *item, const char *beside,
                     int depth) {
    sr_arena *arena = libraries->binaries->arena;
    if (is_ignored(libraries, item)) {
        return;
    }
    const char *path = locate(libraries, item, beside);
    if (!path || !sr_file_exists(path)) {
        add_file(libraries, library, item, NULL, SR_BINARY_OUTSIDE_STATIC);
        return;
    }
    const char *script = read_script(arena, path);
    if (script && depth < DEEPEST_SCRIPT) {
        sr_strings items = sr_libraries_parse_script(arena, script);
        for (size_t i = 0; i < items.count && !library->gap; i++) {
            add_item(libraries, library, items.items[i], sr_path_parent(arena, path), depth + 1);
        }
    } else if (script) {
        library->gap = sr_text_format(arena, "the linker scripts behind %s nest too deeply", path);
    } else if (sr_text_ends(path, ".a") || sr_text_ends(path, ".o")) {
        add_file(libraries, library, item, path, SR_BINARY_OUTSIDE_STATIC);
    } else {
        add_file(libraries, library, item, path, SR_BINARY_OUTSIDE_SHARED);
        add_loaded(libraries, library, path);
    }
}

const sr_library *sr_libraries_find(sr_libraries *libraries, const char *item) {
    sr_library *library = sr_map_get(&libraries->by_item, item);
    if (!library) {
        library = SR_MAP_OBTAIN(libraries->binaries->arena, &libraries->by_item, item, sr_library);
        add_item(libraries, library, item, NULL, 0);
    }
    return library;
}
