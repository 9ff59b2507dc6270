#include "runtime/cmake/tree/globs.h"

#include <string.h>

#include "lang/base/file.h"

enum { LARGEST_SCRIPT = 256 << 20 };

const char *sr_globs_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->build_directory, "CMakeFiles/VerifyGlobs.cmake");
}

/* A pattern is the last quoted word of a file(GLOB) line, and each match is alone on a line. */
sr_strings sr_globs_folders(sr_arena *arena, const sr_tree *tree) {
    sr_strings lines =
        sr_text_split(arena, sr_file_read(arena, sr_globs_path(tree), LARGEST_SCRIPT, NULL), "\n");
    sr_map folders = {0};
    SR_EACH(line, lines) {
        bool pattern = sr_text_like(*line, "file(GLOB*\"*\")");
        if (pattern || sr_text_like(*line, "  \"/*\"")) {
            sr_strings words = sr_text_split(arena, *line, "\"");
            const char *path = words.items[words.count - (pattern ? 2 : 1)];
            path = pattern ? sr_text_slice(arena, path, strcspn(path, "*?[")) : path;
            sr_map_mark(arena, &folders, sr_path_parent(arena, path));
        }
    }
    return sr_map_keys(arena, &folders);
}
