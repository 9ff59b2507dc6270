#include "runtime/cmake/tree/globs.h"

#include <string.h>

#include "lang/support/file.h"

enum { LARGEST_SCRIPT = 256 << 20 };

const char *sr_globs_path(const sr_tree *tree) {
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

sr_strings sr_globs_folders(sr_arena *arena, const sr_tree *tree) {
    sr_strings lines =
        sr_text_split(arena, sr_file_read(arena, sr_globs_path(tree), LARGEST_SCRIPT, NULL), "\n");
    sr_map folders = {0};
    SR_EACH(line, lines) {
        const char *path = path_on_line(arena, *line);
        if (path) {
            sr_map_mark(arena, &folders, sr_path_parent(arena, path));
        }
    }
    return sr_map_keys(arena, &folders);
}
