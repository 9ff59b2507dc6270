/* A target may have many compile steps in one language, and most come to the same outcome. Those are joined
   here, so the flags and the path of a source change the plan only if the rules make something of them. */
#include "runtime/plan/outcomes.h"
#include "runtime/plan/recorded.h"

#include <string.h>

#include "runtime/system/quote.h"

/* The compile steps of one target that have the same language and the same answer. */
typedef struct {
    sr_planned_step planned;
    bool is_instrumented;
    SR_VECTOR(sr_step_state *) steps; /* There is at least one. */
} outcome;

typedef SR_VECTOR(outcome *) outcome_list;

/* Returns the flags among sorted votes. Those of one rule stay together, since a flag may be the value of the
   one before it. Of several rules that give the same flags only the last counts, as compilers mostly follow
   the last of two flags that disagree. */
static sr_strings list_flags(sr_arena *arena, sr_votes votes) {
    sr_arena scratch = {0};
    SR_VECTOR(sr_strings) by_rule = {0};
    const sr_rule *last_rule = NULL;
    SR_EACH(vote, votes) {
        if (vote->setting->key->kind != SR_KEY_FLAG) {
            continue;
        }
        if (by_rule.count == 0 || vote->rule != last_rule) {
            SR_PUSH(&scratch, by_rule, (sr_strings){0});
            last_rule = vote->rule;
        }
        SR_PUSH(&scratch, by_rule.items[by_rule.count - 1], vote->setting->value);
    }
    sr_map last_alike = {0};
    SR_EACH(words, by_rule) {
        sr_map_set(&scratch, &last_alike, sr_quote_command(&scratch, *words), words);
    }
    sr_strings flags = {0};
    SR_EACH(words, by_rule) {
        if (sr_map_get(&last_alike, sr_quote_command(&scratch, *words)) == words) {
            sr_strings_append(arena, &flags, *words);
        }
    }
    sr_arena_free(&scratch);
    return flags;
}

/* Each kind of key has its own place in a planned step, to which this takes its winners. */
static sr_planned_step plan_step(sr_arena *arena, const sr_step_state *step) {
    sr_votes votes = step->adapted;
    sr_planned_step planned = {
        .name = step->name,
        .language = step->in_model->language,
        .sources = step->in_model->sources,
        .arguments = {.items = SR_NEW_ARRAY(arena, const char *, votes.count), .capacity = votes.count},
        .flags = list_flags(arena, votes),
        .components = step->components};
    SR_EACH(vote, votes) {
        const sr_setting *setting = vote->setting;
        sr_key_kind kind = setting->key->kind;
        if (setting->form == SR_FORM_DROP) {
            continue;
        }
        if (kind == SR_KEY_OPTION || kind == SR_KEY_ADDITION) {
            SR_PUSH(arena, planned.arguments, setting->text);
        } else if (kind == SR_KEY_ENVIRONMENT && step->is_link) {
            const char *variable = setting->key->name + strlen(SR_SETENV_PREFIX);
            SR_PUSH(arena, planned.environment, sr_text_format(arena, "%s=%s", variable, setting->value));
        }
    }
    sr_strings_sort_unique(&planned.arguments);
    sr_strings_sort_unique(&planned.environment);
    return planned;
}

/* Returns a text that two compile steps have in common only if they have the same outcome. */
static const char *describe_outcome(sr_arena *arena, const sr_planned_step *step, bool is_instrumented) {
    return sr_text_format(arena, "%s %d (%s) (%s) (%s)", sr_language_name(step->language), is_instrumented,
                          sr_quote_command(arena, step->arguments), sr_quote_command(arena, step->flags),
                          sr_quote_command(arena, step->components));
}

/* Orders by language, then from the most sources to the fewest, and then by the first source. So the first
   outcome of a language is its usual one, and the order of a model's groups does not matter. */
static int compare_outcomes(const void *left_item, const void *right_item) {
    const outcome *left = *(const outcome *const *)left_item;
    const outcome *right = *(const outcome *const *)right_item;
    sr_strings left_sources = left->planned.sources;
    sr_strings right_sources = right->planned.sources;
    if (left->planned.language != right->planned.language) {
        return (int)left->planned.language - (int)right->planned.language;
    }
    if (left_sources.count != right_sources.count) {
        return left_sources.count > right_sources.count ? -1 : 1;
    }
    if (left_sources.count > 0) {
        return strcmp(left_sources.items[0], right_sources.items[0]);
    }
    return (int)(left->steps.items[0] - right->steps.items[0]);
}

/* Returns the sorted outcomes of a target's compile steps. Only their planned steps outlast `scratch`. */
static outcome_list find_outcomes(sr_arena *arena, sr_arena *scratch, sr_step_states compiles) {
    outcome_list outcomes = {0};
    sr_map by_description = {0};
    SR_EACH(step, compiles) {
        sr_planned_step planned = plan_step(arena, step);
        const char *description = describe_outcome(scratch, &planned, step->is_instrumented);
        outcome *joined = SR_MAP_OBTAIN(scratch, &by_description, description, outcome);
        if (joined->steps.count == 0) {
            *joined = (outcome){.planned = planned, .is_instrumented = step->is_instrumented};
            joined->planned.sources = (sr_strings){0};
            SR_PUSH(scratch, outcomes, joined);
        }
        SR_PUSH(scratch, joined->steps, step);
        sr_strings_append(arena, &joined->planned.sources, planned.sources);
    }
    SR_EACH(joined, outcomes) {
        sr_strings_sort_unique(&(*joined)->planned.sources);
    }
    SR_SORT(outcomes, compare_outcomes);
    return outcomes;
}

/* Gives the target a planned step for each outcome of its compile steps, and names them. */
static void join_compiles(sr_arena *arena, sr_step_states compiles, sr_planned_target *target) {
    sr_arena scratch = {0};
    outcome_list outcomes = find_outcomes(arena, &scratch, compiles);
    size_t outcome_counts[SR_LANGUAGE_COUNT] = {0};
    SR_EACH(joined, outcomes) {
        outcome_counts[(*joined)->planned.language]++;
    }
    size_t instrumented_counts[SR_LANGUAGE_COUNT] = {0};
    SR_EACH(joined, outcomes) {
        sr_planned_step planned = (*joined)->planned;
        planned.shares_language = outcome_counts[planned.language] > 1;
        if ((*joined)->is_instrumented) {
            size_t number = ++instrumented_counts[planned.language];
            if (number > 1) {
                planned.name = sr_text_format(arena, "%s.%zu", planned.name, number);
            }
            SR_PUSH(arena, target->compiles, planned);
        } else {
            if (planned.shares_language) {
                planned.name = sr_text_format(arena, "skipped %s", planned.name);
            }
            SR_PUSH(arena, target->skipped, planned);
        }
        SR_EACH(step, (*joined)->steps) {
            (*step)->name = planned.name;
        }
    }
    sr_arena_free(&scratch);
}

/* Whether all the steps are instrumented, and no two have the same language. That is so in most targets. */
static bool has_one_step_per_language(sr_step_states compiles) {
    SR_EACH(step, compiles) {
        if (!step->is_instrumented ||
            (step != compiles.items && step[-1].in_model->language == step->in_model->language)) {
            return false;
        }
    }
    return true;
}

static sr_planned_target plan_target(const sr_evaluation *evaluation, uint32_t target) {
    sr_arena *arena = evaluation->arena;
    sr_planned_target planned = {.target = sr_evaluation_target(evaluation, target),
                                 .selected = evaluation->view->selected[target]};
    const sr_step_state *link = sr_evaluation_link(evaluation, target);
    if (link) {
        sr_planned_step *planned_link = SR_NEW(arena, sr_planned_step);
        *planned_link = plan_step(arena, link);
        planned.link = planned_link;
    }
    if (!sr_evaluation_measures(evaluation, target)) {
        return planned;
    }
    sr_step_states compiles = sr_evaluation_steps(evaluation, target);
    if (sr_target_is_linked(planned.target)) {
        compiles.count--;
    }
    if (!has_one_step_per_language(compiles)) {
        join_compiles(arena, compiles, &planned);
        return planned;
    }
    SR_EACH(step, compiles) {
        SR_PUSH(arena, planned.compiles, plan_step(arena, step));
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

void sr_outcomes_make_plan(sr_evaluation *evaluation) {
    sr_plan plan = {.model = evaluation->view->model,
                    .components = sr_map_keys(evaluation->arena, &evaluation->requirements),
                    .path_options = list_path_options(evaluation->arena, evaluation->view->program),
                    .recorded = sr_recorded_list(evaluation)};
    sr_strings_sort_unique(&plan.components);
    SR_EACH(target, evaluation->view->built) {
        SR_PUSH(evaluation->arena, plan.targets, plan_target(evaluation, *target));
    }
    evaluation->plan = plan;
}
