/* A general diff searches for the longest common part, which can take quadratic time. Goldens need no search,
   because their lines are sorted and nearly all distinct. One pass over the expected lines looks each up
   among the actual lines that are still unused. If it is there, the actual lines before it were added. If it
   is not, it was removed.

   For example, take the expected lines A B D and the actual lines A C D E. A is found at once. B is not
   found, so it was removed. D is found after C, so C was added. E is left over, so it was added too. That
   gives " A", "-B", "+C", " D", "+E". If lines do change places, the diff is longer than it needs to be, but
   it is still right. */
#include "runtime/golden/diff.h"

#include <string.h>

#include "lang/support/map.h"

enum { CONTEXT_LINES = 2 };

typedef enum { COMMON = ' ', ADDED = '+', REMOVED = '-' } line_mark;

typedef struct {
    line_mark mark;
    const char *text;
} marked_line;

typedef SR_VECTOR(marked_line) marked_lines;

/* Returns a map from each text to the last item of the list that holds it. */
static sr_map index_lines(sr_arena *arena, sr_strings lines) {
    sr_map items = {0};
    SR_EACH(line, lines) {
        sr_map_set(arena, &items, *line, line);
    }
    return items;
}

/* Returns a position from `start` on at which `lines` has the text, or their count if there is none. The line
   at `start` is tried first, so that equal lists match even if a line occurs twice. */
static size_t find_line(sr_strings lines, const sr_map *index, size_t start, const char *text) {
    if (start < lines.count && strcmp(lines.items[start], text) == 0) {
        return start;
    }
    const char **item = sr_map_get(index, text);
    if (!item || item < lines.items + start) {
        return lines.count;
    }
    return (size_t)(item - lines.items);
}

/* Returns all lines of both lists in one order, each marked as common, added or removed. */
static marked_lines merge(sr_arena *arena, sr_strings expected, sr_strings actual) {
    sr_map actual_index = index_lines(arena, actual);
    marked_lines merged = {0};
    size_t first_unused = 0;
    SR_EACH(line, expected) {
        size_t position = find_line(actual, &actual_index, first_unused, *line);
        if (position == actual.count) {
            SR_PUSH(arena, merged, (marked_line){REMOVED, *line});
            continue;
        }
        for (size_t i = first_unused; i < position; i++) {
            SR_PUSH(arena, merged, (marked_line){ADDED, actual.items[i]});
        }
        SR_PUSH(arena, merged, (marked_line){COMMON, *line});
        first_unused = position + 1;
    }
    for (size_t i = first_unused; i < actual.count; i++) {
        SR_PUSH(arena, merged, (marked_line){ADDED, actual.items[i]});
    }
    return merged;
}

static bool is_near_change(marked_lines lines, size_t position) {
    size_t first = 0;
    if (position > CONTEXT_LINES) {
        first = position - CONTEXT_LINES;
    }
    for (size_t i = first; i < lines.count && i <= position + CONTEXT_LINES; i++) {
        if (lines.items[i].mark != COMMON) {
            return true;
        }
    }
    return false;
}

const char *sr_golden_diff(sr_arena *arena, sr_strings expected, sr_strings actual) {
    marked_lines lines = merge(arena, expected, actual);
    sr_buffer out = {.arena = arena};
    bool left_lines_out = false;
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_near_change(lines, i)) {
            left_lines_out = true;
            continue;
        }
        if (left_lines_out && out.length > 0) {
            sr_buffer_add(&out, "...\n");
        }
        left_lines_out = false;
        sr_buffer_print(&out, "%c%s\n", (char)lines.items[i].mark, lines.items[i].text);
    }
    return sr_buffer_text(&out);
}
