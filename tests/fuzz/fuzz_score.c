/* Any text as the output of scorep-score, and as the two files of `tune` that a user has edited. */
#include <stdlib.h>

#include "runtime/measure/screen.h"
#include "runtime/measure/tuned_files.h"
#include "tests/fuzz/fuzz.h"

/* Tuning twice by the same profile adds nothing, and never takes away what the filter had. */
static void check_filter(sr_arena *arena, const char *filter, sr_regions regions) {
    sr_regions added = {0};
    const char *once = sr_tuned_filter_add(arena, filter, regions, &added);
    if (!sr_text_starts(once, filter) ||
        !sr_text_equal(sr_tuned_filter_add(arena, once, regions, &added), once)) {
        abort();
    }
    sr_tuned_filter_regions(arena, once);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, (const char *)data, size);
    sr_score score;
    if (sr_score_parse(&arena, text, &score)) {
        if (!sr_score_add_symbols(&arena, text, &score)) {
            abort();
        }
        sr_buffer out = {.arena = &arena};
        sr_screen_write_times(&out, score.regions);
        check_filter(&arena, text, sr_overhead_judge(&arena, score.regions, 0).to_filter);
    }
    const char *rules = sr_tuned_rules_size_trace(&arena, sr_tuned_rules_use_filter(&arena, text), 20);
    if (!sr_text_equal(sr_tuned_rules_size_trace(&arena, rules, 20), rules)) {
        abort();
    }
    sr_arena_free(&arena);
    return 0;
}
