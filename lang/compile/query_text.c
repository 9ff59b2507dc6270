#include "lang/compile/query_text.h"

/* Appends the patterns as they were written, each after a space, and with commas between them. */
static void write_patterns(sr_buffer *text, sr_operands patterns) {
    SR_EACH(pattern, patterns) {
        if (pattern != patterns.items) {
            sr_buffer_add(text, ",");
        }
        sr_buffer_print(text, " %s", sr_span_text(text->arena, (*pattern)->span));
    }
}

const char *sr_query_text(sr_arena *arena, const sr_condition *test) {
    static const char *const keywords[] = {
        [SR_REACH_TARGET] = "link", [SR_REACH_LIBRARY] = "library",    [SR_REACH_FLAG] = "flag",
        [SR_REACH_CALL] = "calls",  [SR_REACH_DEFINITION] = "defines", [SR_REACH_MENTION] = "mentions"};
    sr_buffer text = {.arena = arena};
    if (test->direct) {
        sr_buffer_add(&text, "direct ");
    }
    sr_buffer_add(&text, keywords[test->reach]);
    write_patterns(&text, test->patterns);
    if (test->via.count > 0) {
        sr_buffer_add(&text, " except via");
        write_patterns(&text, test->via);
    }
    return sr_buffer_text(&text);
}
