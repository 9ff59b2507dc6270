#include "runtime/plan/result.h"

#include <string.h>

#include "runtime/system/quote.h"

/* Each kind of key has its own place in a planned step, to which this takes its winners. */
static sr_planned_step plan_step(sr_arena *arena, const sr_step_state *step) {
    return (sr_planned_step){.name = step->name,
                             .language = step->in_model->language,
                             .sources = step->in_model->sources,
                             .arguments = sr_votes_texts(arena, step->adapted, SR_KEY_OPTION),
                             .components = step->components};
}

/* Returns a text that two planned steps have in common only if they differ in nothing but name and
   sources. */
static const char *describe_outcome(sr_arena *arena, const sr_planned_step *step) {
    return sr_text_format(arena, "%s (%s) (%s)", sr_language_name(step->language),
                          sr_quote_command(arena, step->arguments),
                          sr_quote_command(arena, step->components));
}

/* Joins the target's compiles that came to the same outcome, and marks those that then share a language.
   So a flag of one source changes the plan only if the rules make something of it. */
static void join_equal_compiles(sr_arena *arena, sr_planned_target *target) {
    sr_arena scratch = {0};
    sr_map joined_by_outcome = {0};
    size_t count_by_language[SR_LANGUAGE_COUNT] = {0};
    size_t kept_count = 0;
    SR_EACH(compile, target->compiles) {
        sr_strings sources = compile->sources;
        sr_map_entry *entry = sr_map_enter(&scratch, &joined_by_outcome, describe_outcome(&scratch, compile));
        sr_planned_step *joined = entry->value;
        if (!joined) {
            joined = &target->compiles.items[kept_count++];
            *joined = *compile;
            joined->sources = (sr_strings){0};
            entry->value = joined;
            count_by_language[joined->language]++;
        }
        sr_strings_append(arena, &joined->sources, sources);
    }
    target->compiles.count = kept_count;
    SR_EACH(compile, target->compiles) {
        compile->shares_language = count_by_language[compile->language] > 1;
        sr_strings_sort_unique(&compile->sources);
    }
    sr_arena_free(&scratch);
}

static sr_planned_target plan_target(const sr_evaluation *evaluation, uint32_t target) {
    sr_arena *arena = evaluation->arena;
    sr_planned_target planned = {.target = sr_evaluation_target(evaluation, target),
                                 .selected = evaluation->view->selected[target]};
    bool any_shares_language = false;
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    SR_EACH(step, steps) {
        if (!step->is_instrumented) {
            continue;
        }
        if (step->is_link) {
            sr_planned_step *link = SR_NEW(arena, sr_planned_step);
            *link = plan_step(arena, step);
            planned.link = link;
        } else {
            SR_PUSH(arena, planned.compiles, plan_step(arena, step));
            any_shares_language |= step->shares_language;
        }
    }
    if (any_shares_language) {
        join_equal_compiles(arena, &planned);
    }
    return planned;
}

static sr_strings list_path_options(sr_arena *arena, const sr_program *program) {
    sr_strings names = {0};
    SR_EACH(option, program->options) {
        if ((*option)->value_is_path) {
            SR_PUSH(arena, names, (*option)->key.name);
        }
    }
    sr_strings_sort_unique(&names);
    return names;
}

sr_plan sr_result_make_plan(const sr_evaluation *evaluation) {
    sr_plan plan = {.model = evaluation->view->model,
                    .components = sr_map_keys(evaluation->arena, &evaluation->requirements),
                    .path_options = list_path_options(evaluation->arena, evaluation->view->program)};
    sr_strings_sort_unique(&plan.components);
    SR_EACH(target, evaluation->view->built) {
        SR_PUSH(evaluation->arena, plan.targets, plan_target(evaluation, *target));
    }
    return plan;
}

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
           same_texts(left->arguments, right->arguments) && same_texts(left->components, right->components);
}

static bool same_target(const sr_planned_target *left, const sr_planned_target *right) {
    if (!sr_text_equal(left->target->name, right->target->name) ||
        left->target->type != right->target->type || left->compiles.count != right->compiles.count) {
        return false;
    }
    for (size_t i = 0; i < left->compiles.count; i++) {
        if (!same_step(&left->compiles.items[i], &right->compiles.items[i])) {
            return false;
        }
    }
    return same_step(left->link, right->link);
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
