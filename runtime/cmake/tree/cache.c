#include "runtime/cmake/tree/cache.h"

#include <errno.h>
#include <string.h>

#include "lang/support/file.h"

enum { LARGEST_CACHE = 256 << 20 };

const char *sr_cache_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, "CMakeCache.txt");
}

/* CMake ignores blanks at the end of a value, and puts single quotes around one that needs them. */
static const char *unquote(char *value) {
    size_t length = strlen(value);
    while (length > 0 && strchr(" \t\r", value[length - 1])) {
        length--;
    }
    if (length >= 2 && value[0] == '\'' && value[length - 1] == '\'') {
        value[length - 1] = '\0';
        return value + 1;
    }
    value[length] = '\0';
    return value;
}

/* Reads NAME:TYPE=VALUE, where NAME may be in double quotes and :TYPE may be missing. */
static void read_line(sr_tree *tree, char *line) {
    line += strspn(line, " \t");
    if (line[0] == '#' || sr_text_starts(line, "//")) {
        return;
    }
    char *name = line;
    const char *stops = ":=";
    if (*name == '"') {
        name++;
        stops = "\"";
    }
    char *name_end = name + strcspn(name, stops);
    char *equals = strchr(name_end, '=');
    if (equals) {
        *equals = '\0';
        const char *colon = strchr(name_end, ':');
        *name_end = '\0';
        sr_map_set(tree->arena, &tree->cache, name, unquote(equals + 1));
        sr_map_set(tree->arena, &tree->cache_types, name, colon ? colon + 1 : "UNINITIALIZED");
    }
}

bool sr_cache_read(sr_tree *tree) {
    char *text = sr_file_read(tree->arena, sr_cache_path(tree), LARGEST_CACHE, NULL);
    if (!text) {
        return sr_fail(tree->diagnostics, "cannot read %s: %s",
                       sr_path_join(tree->arena, tree->shown_path, "CMakeCache.txt"),
                       sr_file_strerror(errno));
    }
    /* CMake writes its internal entries last, and after them an empty line. */
    tree->cache_is_whole = strstr(text, "\nCMAKE_ROOT:INTERNAL=") && sr_text_ends(text, "\n\n");
    tree->cache = tree->cache_types = (sr_map){0};
    while (text) {
        read_line(tree, strsep(&text, "\n"));
    }
    return true;
}

bool sr_cache_is_search(const sr_tree *tree, const char *name) {
    const char *type = sr_map_get(&tree->cache_types, name);
    /* pkg_check_modules keeps its outcome in an internal NAME_FOUND. */
    return sr_text_equal(type, "PATH") || sr_text_equal(type, "FILEPATH") ||
           (sr_text_equal(type, "INTERNAL") && sr_text_ends(name, "_FOUND"));
}

sr_strings sr_cache_public_names(const sr_tree *tree) {
    sr_strings names = {0};
    SR_EACH(entry, tree->cache_types.entries) {
        if (!sr_text_equal(entry->value, "INTERNAL") && !sr_text_equal(entry->value, "STATIC")) {
            SR_PUSH(tree->arena, names, entry->key);
        }
    }
    return names;
}

sr_strings sr_cache_configurations(const sr_tree *tree) {
    sr_strings names = sr_text_split(tree->arena, sr_map_get(&tree->cache, "CMAKE_CONFIGURATION_TYPES"), ";");
    const char *build_type = sr_map_get(&tree->cache, "CMAKE_BUILD_TYPE");
    if (!build_type) {
        build_type = "";
    }
    SR_PUSH(tree->arena, names, build_type);
    return names;
}
