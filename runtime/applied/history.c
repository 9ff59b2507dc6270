#include "runtime/applied/history.h"

void sr_history_forgive_errors(sr_plan_history *history, sr_diagnostics *diagnostics) {
    SR_EACH(message, diagnostics->list) {
        if (message->severity != SR_ERROR) {
            continue;
        }
        history->has_errors = true;
        if (message->target) {
            sr_map_mark(diagnostics->arena, &history->blamed, message->target);
        }
        message->severity = SR_WARNING;
        message->message = sr_text_format(diagnostics->arena,
                                          "%s\nthis has only come out in the build, which goes on with the "
                                          "arguments that it had; `scorep-rules apply` refuses it",
                                          message->message);
        diagnostics->warnings++;
    }
    diagnostics->errors = 0;
}

static bool are_same(sr_strings left, sr_strings right) {
    bool same = left.count == right.count;
    for (size_t i = 0; same && i < left.count; i++) {
        same = sr_text_equal(left.items[i], right.items[i]);
    }
    return same;
}

/* Returns the arguments that may change what a compile makes. */
static sr_strings shaping_arguments(sr_arena *arena, const sr_program *program, sr_strings arguments) {
    sr_strings shaping = {0};
    SR_EACH(argument, arguments) {
        if (!sr_program_is_link_only(arena, program, *argument)) {
            SR_PUSH(arena, shaping, *argument);
        }
    }
    return shaping;
}

static bool compile_alike(sr_arena *arena, const sr_program *program, const sr_stored_step *left,
                          const sr_stored_step *right) {
    return are_same(left->flags, right->flags) && are_same(left->path_arguments, right->path_arguments) &&
           are_same(shaping_arguments(arena, program, left->arguments),
                    shaping_arguments(arena, program, right->arguments));
}

sr_stored_step sr_history_continue(sr_arena *arena, const sr_plan_history *history, const sr_program *program,
                                   sr_step_key key, sr_stored_step planned) {
    sr_stored_step old;
    if (!sr_stored_step_find(arena, history->plan, key, &old)) {
        return planned;
    }
    bool both_are_instrumented = old.instrumented && planned.instrumented;
    bool is_alike = both_are_instrumented && compile_alike(arena, program, &old, &planned);
    if (history->has_errors && (!is_alike || sr_map_find(&history->blamed, key.target))) {
        return old;
    }
    if (is_alike && are_same(old.arguments, planned.arguments)) {
        return old;
    }
    bool is_link = sr_text_equal(key.kind, SR_STEP_KIND_LINK);
    if (!history->by_evidence || !both_are_instrumented || !(is_link || is_alike)) {
        return planned;
    }
    planned.earlier_arguments = old.arguments;
    if (old.earlier != SR_EARLIER_NONE) {
        planned.earlier_arguments = old.earlier_arguments;
    }
    if (!are_same(planned.earlier_arguments, planned.arguments)) {
        planned.earlier = is_link ? SR_EARLIER_FALLBACK : SR_EARLIER_EQUIVALENT;
    }
    return planned;
}
