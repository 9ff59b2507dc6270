#include "runtime/cmake/transaction/edits.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"

bool sr_edits_are_pending(const sr_build_layout *layout) {
    if (layout->generated.size < 0) {
        return true;
    }
    SR_EACH(input, layout->inputs) {
        /* `apply` may just have written the files of its own release, which is no edit. */
        if (sr_text_ends(*input, "/" SR_APPLY_ENTRY_SCRIPT) ||
            sr_text_ends(*input, "/" SR_STORED_FOLDER "/" SR_STORED_HOOK) ||
            sr_text_ends(*input, "/" SR_STORED_FOLDER "/" SR_STORED_TRIGGER)) {
            continue;
        }
        sr_stamp stamp = sr_stamp_take(*input);
        if (stamp.size < 0 || stamp.time > layout->generated.time) {
            return true;
        }
    }
    return false;
}

/* Whether a path is in the build tree. Where the sources are there too, only CMake's own places count. */
static bool is_generated(const sr_tree *tree, const char *path) {
    const char *build = sr_path_join(tree->arena, tree->build_directory, "");
    if (sr_text_starts(sr_path_join(tree->arena, tree->source_directory, ""), build)) {
        return strstr(path, "/CMakeFiles/") || sr_text_ends(path, "/CMakeCache.txt");
    }
    return sr_text_starts(path, build);
}

bool sr_edits_were_made_meanwhile(const sr_tree *tree, const sr_build_layout *layout, int64_t start,
                                  sr_rewritten_files rewritten) {
    sr_map by_cmake = {0};
    SR_EACH(file, rewritten) {
        sr_map_mark(tree->arena, &by_cmake, file->saved->stamp.path);
    }
    SR_EACH(input, layout->inputs) {
        if (sr_stamp_take(*input).time > start && !sr_map_find(&by_cmake, *input) &&
            !is_generated(tree, *input)) {
            return true;
        }
    }
    return false;
}
