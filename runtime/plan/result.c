#include "runtime/plan/result.h"

#include <string.h>

/* Compares like strcmp, where NULL counts as the empty text. */
static int compare_optional_texts(const char *left, const char *right) {
    if (!left) {
        left = "";
    }
    if (!right) {
        right = "";
    }
    return strcmp(left, right);
}

static int compare_messages(const void *left_message, const void *right_message) {
    const sr_diagnostic *left = left_message;
    const sr_diagnostic *right = right_message;
    int order = (int)right->severity - (int)left->severity;
    if (order == 0) {
        order = strcmp(left->message, right->message);
    }
    if (order == 0) {
        order = compare_optional_texts(left->target, right->target);
    }
    if (order == 0) {
        order = compare_optional_texts(left->rule, right->rule);
    }
    return order;
}

sr_diagnostics sr_result_sort_messages(sr_arena *arena, const sr_diagnostics *diagnostics) {
    sr_diagnostics sorted = {.arena = arena};
    sr_diagnostics_add_all(&sorted, diagnostics);
    SR_SORT(sorted.list, compare_messages);
    return sorted;
}

static bool same_messages(const sr_diagnostics *left, const sr_diagnostics *right) {
    if (left->list.count != right->list.count) {
        return false;
    }
    sr_arena scratch = {0};
    sr_diagnostics left_sorted = sr_result_sort_messages(&scratch, left);
    sr_diagnostics right_sorted = sr_result_sort_messages(&scratch, right);
    bool same = true;
    for (size_t i = 0; same && i < left_sorted.list.count; i++) {
        same = compare_messages(&left_sorted.list.items[i], &right_sorted.list.items[i]) == 0;
    }
    sr_arena_free(&scratch);
    return same;
}

static bool same_texts(sr_strings left, sr_strings right) {
    if (left.count != right.count) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        if (!sr_text_equal(left.items[i], right.items[i])) {
            return false;
        }
    }
    return true;
}

/* Either step may be NULL, which is the same only as NULL. */
static bool same_step(const sr_planned_step *left, const sr_planned_step *right) {
    if (!left || !right) {
        return left == right;
    }
    /* Sources are part of a plan only where they tell its steps apart. */
    if (left->shares_language && !same_texts(left->sources, right->sources)) {
        return false;
    }
    return sr_text_equal(left->name, right->name) && left->language == right->language &&
           same_texts(left->arguments, right->arguments) && same_texts(left->flags, right->flags) &&
           same_texts(left->components, right->components) &&
           same_texts(left->environment, right->environment);
}

static bool same_steps(sr_planned_steps left, sr_planned_steps right) {
    if (left.count != right.count) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        if (!same_step(&left.items[i], &right.items[i])) {
            return false;
        }
    }
    return true;
}

static bool same_target(const sr_planned_target *left, const sr_planned_target *right) {
    return sr_text_equal(left->target->name, right->target->name) &&
           left->target->type == right->target->type && same_steps(left->compiles, right->compiles) &&
           same_steps(left->skipped, right->skipped) && same_step(left->link, right->link);
}

bool sr_result_is_same(const sr_evaluation *left, const sr_evaluation *right) {
    if (left->plan.targets.count != right->plan.targets.count) {
        return false;
    }
    for (size_t i = 0; i < left->plan.targets.count; i++) {
        if (!same_target(&left->plan.targets.items[i], &right->plan.targets.items[i])) {
            return false;
        }
    }
    return same_messages(&left->diagnostics, &right->diagnostics);
}
