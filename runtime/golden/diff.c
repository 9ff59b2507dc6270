/* A diff for goldens. Their lines are nearly all distinct and never change places, so a line that the other
   side lacks is a change, and no search for a longest common part is needed. */
#include <string.h>

#include "runtime/golden/golden.h"

enum { CONTEXT = 2 };

typedef struct {
    char sign;
    const char *text;
} row;

typedef SR_VECTOR(row) rows;

/* From each line to its last place. */
static sr_map index_lines(sr_arena *arena, sr_strings lines) {
    sr_map places = {0};
    SR_EACH(line, lines) {
        sr_map_set(arena, &places, *line, line);
    }
    return places;
}

static rows align(sr_arena *arena, sr_strings expected, sr_strings actual) {
    sr_map in_actual = index_lines(arena, actual);
    rows aligned = {0};
    size_t next = 0;
    SR_EACH(line, expected) {
        const char **match = sr_map_get(&in_actual, *line);
        bool here = next < actual.count && strcmp(actual.items[next], *line) == 0;
        size_t place = here ? next : match ? (size_t)(match - actual.items) : 0;
        bool kept = here || (match && place >= next);
        for (; kept && next < place; next++) {
            SR_PUSH(arena, aligned, (row){'+', actual.items[next]});
        }
        SR_PUSH(arena, aligned, (row){kept ? ' ' : '-', *line});
        next += kept;
    }
    for (; next < actual.count; next++) {
        SR_PUSH(arena, aligned, (row){'+', actual.items[next]});
    }
    return aligned;
}

static bool is_near_change(rows aligned, size_t at) {
    for (size_t i = at > CONTEXT ? at - CONTEXT : 0; i < aligned.count && i <= at + CONTEXT; i++) {
        if (aligned.items[i].sign != ' ') {
            return true;
        }
    }
    return false;
}

const char *sr_golden_diff(sr_arena *arena, sr_strings expected, sr_strings actual) {
    rows aligned = align(arena, expected, actual);
    sr_buffer out = {.arena = arena};
    bool in_hunk = false;
    for (size_t at = 0; at < aligned.count; at++) {
        bool shown = is_near_change(aligned, at);
        if (shown) {
            sr_buffer_print(&out, "%s%c%s\n", !in_hunk && out.length ? "...\n" : "", aligned.items[at].sign,
                            aligned.items[at].text);
        }
        in_hunk = shown;
    }
    return sr_buffer_text(&out);
}
