#include "runtime/cmake/tree/globs.h"

#include <string.h>

#include "lang/support/file.h"

enum { LARGEST_SCRIPT = 256 << 20 };

static const char *script_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, "CMakeFiles/VerifyGlobs.cmake");
}

/* In the script, a pattern is the last quoted word of a file(GLOB) line, and each match is alone on a line.
   Returns the match that a line holds, or its pattern up to the first wildcard, or NULL for other lines. */
static const char *path_on_line(sr_arena *arena, const char *line) {
    if (sr_text_like(line, "file(GLOB*\"*\")")) {
        sr_strings pieces = sr_text_split(arena, line, "\"");
        const char *pattern = pieces.items[pieces.count - 2];
        return sr_text_slice(arena, pattern, strcspn(pattern, "*?["));
    }
    if (sr_text_like(line, "  \"/*\"")) {
        sr_strings pieces = sr_text_split(arena, line, "\"");
        return pieces.items[pieces.count - 1];
    }
    return NULL;
}

/* Returns the lines with the project's own patterns and matches. An applied plan has globs too, which only
   ask whether one file exists. */
static sr_strings read_project_lines(sr_arena *arena, const sr_tree *tree) {
    sr_strings lines =
        sr_text_split(arena, sr_file_read(arena, script_path(tree), LARGEST_SCRIPT, NULL), "\n");
    sr_strings kept = {0};
    SR_EACH(line, lines) {
        if (!strstr(*line, "/.scorep-rules/") && path_on_line(arena, *line)) {
            SR_PUSH(arena, kept, *line);
        }
    }
    return kept;
}

const char *sr_globs_describe(sr_arena *arena, const sr_tree *tree) {
    return sr_strings_join(arena, read_project_lines(arena, tree), "\n");
}

sr_strings sr_globs_folders(sr_arena *arena, const sr_tree *tree) {
    sr_strings lines = read_project_lines(arena, tree);
    sr_map folders = {0};
    SR_EACH(line, lines) {
        sr_map_mark(arena, &folders, sr_path_parent(arena, path_on_line(arena, *line)));
    }
    return sr_map_keys(arena, &folders);
}
