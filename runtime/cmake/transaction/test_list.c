#include "runtime/cmake/transaction/test_list.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/tree.h"

enum { LARGEST_LIST = 256 << 20 };

static const char *read_list(sr_arena *arena, const char *path) {
    if (!sr_text_equal(sr_path_name(path), "CTestTestfile.cmake")) {
        return NULL;
    }
    return sr_file_read(arena, path, LARGEST_LIST, NULL);
}

static const char *find_line(sr_arena *arena, const char *text) {
    static const char ending[] = "/" SR_APPLY_TEST_SCRIPT "\")\n";
    const char *found = strstr(text, ending);
    if (!found) {
        return "";
    }
    const char *start = found;
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return sr_text_slice(arena, start, (size_t)(found - start) + strlen(ending));
}

const char *sr_test_list_plan_line(sr_arena *arena, const char *path) {
    const char *text = read_list(arena, path);
    if (!text) {
        return "";
    }
    return find_line(arena, text);
}

bool sr_test_list_set_plan_line(sr_arena *arena, const char *path, const char *line) {
    const char *text = read_list(arena, path);
    if (!text || sr_text_equal(find_line(arena, text), line)) {
        return true;
    }
    const char *old = find_line(arena, text);
    if (*old) {
        text = sr_text_replace(arena, text, old, "");
    }
    /* CMake writes the line right after the comments at the top. */
    const char *rest = text;
    while (*rest == '#' && strchr(rest, '\n')) {
        rest = strchr(rest, '\n') + 1;
    }
    const char *changed = sr_text_format(arena, "%.*s%s%s", (int)(rest - text), text, line, rest);
    return sr_file_write(path, changed, strlen(changed));
}
