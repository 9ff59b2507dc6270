#include "runtime/cmake/tree/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/path.h"

enum { LARGEST_LIST = 256 << 20 };

static sr_strings lines_of(sr_arena *arena, const char *path) {
    return sr_text_split(arena, sr_file_read(arena, path, LARGEST_LIST, NULL), "\n");
}

/* The file `list` has a line "DIRECTORY/CMakeFiles/TARGET.dir" for each target. It covers every directory,
   because CMake gives each one targets of its own, such as rebuild_cache. */
static sr_strings read_binary_directories(sr_arena *arena, const sr_tree *tree, const char *list) {
    sr_map directories = {0};
    sr_map_mark(arena, &directories, tree->build_directory);
    sr_strings lines = lines_of(arena, list);
    SR_EACH(line, lines) {
        const char *folder = sr_path_parent(arena, *line);
        if (sr_text_like(folder, "/*/CMakeFiles")) {
            sr_map_mark(arena, &directories, sr_path_parent(arena, folder));
        }
    }
    return sr_map_keys(arena, &directories);
}

sr_strings sr_layout_ninja_inputs(sr_arena *arena, const char *line) {
    static const char rule[] = ": RERUN_CMAKE ";
    sr_strings inputs = {0};
    const char *at = strstr(line, rule);
    if (!at || !sr_text_starts(line, "build ")) {
        return inputs;
    }
    at += strlen(rule);
    while (*at && *at != '\n') {
        sr_buffer path = {.arena = arena};
        for (; *at && *at != ' ' && *at != '\n'; at++) {
            if (at[0] == '$' && at[1]) { /* Ninja writes "$ ", "$:" and "$$" for those characters. */
                at++;
            }
            sr_buffer_add_char(&path, *at);
        }
        if (path.length > 0 && path.bytes[0] != '|') {
            SR_PUSH(arena, inputs, sr_buffer_text(&path));
        }
        at += strspn(at, " ");
    }
    return inputs;
}

/* A Ninja file can be very large, so it is read a line at a time. */
static sr_strings read_ninja_inputs(sr_arena *arena, const char *path) {
    sr_strings inputs = {0};
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return inputs;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (inputs.count == 0 && getline(&line, &capacity, stream) > 0) {
        inputs = sr_layout_ninja_inputs(arena, line);
    }
    free(line);
    fclose(stream);
    return inputs;
}

/* Makefile.cmake sets CMAKE_MAKEFILE_DEPENDS first, with each path in quotes on a line of its own. */
static sr_strings read_make_inputs(sr_arena *arena, const char *path) {
    sr_strings inputs = {0};
    sr_strings lines = lines_of(arena, path);
    SR_EACH(line, lines) {
        if (sr_text_equal(*line, "  )")) {
            break;
        }
        if (sr_text_like(*line, "  \"*\"")) {
            const char *start = *line + strlen("  \"");
            SR_PUSH(arena, inputs, sr_text_slice(arena, start, strlen(start) - 1));
        }
    }
    return inputs;
}

static sr_strings read_inputs(sr_arena *arena, const sr_tree *tree) {
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    const char *top = tree->build_directory;
    sr_strings inputs = {0};
    if (sr_text_equal(generator, "Ninja Multi-Config")) {
        inputs = read_ninja_inputs(arena, sr_path_join(arena, top, "CMakeFiles/common.ninja"));
    } else if (sr_text_equal(generator, "Ninja")) {
        inputs = read_ninja_inputs(arena, sr_path_join(arena, top, "build.ninja"));
    } else {
        inputs = read_make_inputs(arena, sr_path_join(arena, top, "CMakeFiles/Makefile.cmake"));
    }
    SR_EACH(input, inputs) {
        *input = sr_path_collapse(arena, top, *input);
    }
    return inputs;
}

sr_build_layout sr_layout_read(sr_arena *arena, const sr_tree *tree) {
    const char *list = sr_path_join(arena, tree->build_directory, "CMakeFiles/TargetDirectories.txt");
    return (sr_build_layout){.binary_directories = read_binary_directories(arena, tree, list),
                             .inputs = read_inputs(arena, tree),
                             .generated = sr_stamp_take(list)};
}
