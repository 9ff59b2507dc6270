#include "runtime/cmake/transaction/project_code.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/transaction/writes.h"
#include "runtime/cmake/tree/cache.h"

enum { LARGEST_INPUT = 16 << 20 };

/* Whether the file is one in which CMake or an applied plan keeps its own state. */
static bool is_state(const sr_tree *tree, const char *path) {
    return strstr(path, "/CMakeFiles/") || sr_text_starts(path, tree->state_directory) ||
           sr_text_equal(path, sr_cache_path(tree));
}

sr_project_code sr_project_code_scan(sr_arena *arena, const sr_tree *tree, const sr_build_layout *layout) {
    if (layout->inputs.count == 0) {
        return (sr_project_code){.may_read_environment = true, .any_file_may_write = true};
    }
    sr_project_code code = {0};
    const char *modules = sr_map_get(&tree->cache, "CMAKE_ROOT");
    SR_EACH(input, layout->inputs) {
        if (is_state(tree, *input)) {
            continue;
        }
        sr_arena scratch = {0};
        const char *text = sr_file_read(&scratch, *input, LARGEST_INPUT, NULL);
        if (text && sr_writes_are_possible(text)) {
            SR_PUSH(arena, code.files_that_write, *input);
        }
        /* CMake's own modules read the environment too, but keep what they find in the cache. Ours keeps
           it in the request. */
        bool is_module =
            (modules && sr_text_starts(*input, modules)) || sr_text_ends(*input, "/ScorePRules.cmake");
        if (text && !is_module && (strstr(text, "ENV{") || strcasestr(text, "execute_process"))) {
            code.may_read_environment = true;
        }
        sr_arena_free(&scratch);
    }
    return code;
}
