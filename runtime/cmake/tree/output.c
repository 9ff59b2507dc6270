#include "runtime/cmake/tree/output.h"

enum { MOST_LINES = 40 };

const char *sr_output_errors(sr_arena *arena, const char *errors) {
    sr_strings lines = sr_text_split(arena, errors, "\n");
    size_t first = 0;
    while (first < lines.count && !sr_text_starts(lines.items[first], "CMake Error")) {
        first++;
    }
    if (lines.count == 0) {
        return "";
    }
    /* Without a line that starts an error, the end of the output is the most telling part. */
    if (first == lines.count) {
        first = 0;
        if (lines.count > MOST_LINES) {
            first = lines.count - MOST_LINES;
        }
    }
    sr_buffer text = {.arena = arena};
    sr_buffer_add(&text, ":");
    for (size_t i = first; i < lines.count && i < first + MOST_LINES; i++) {
        sr_buffer_print(&text, "\n  %s", lines.items[i]);
    }
    if (lines.count > first + MOST_LINES) {
        sr_buffer_print(&text, "\n  (and %zu more lines)", lines.count - first - MOST_LINES);
    }
    return sr_buffer_text(&text);
}
