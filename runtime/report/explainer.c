#include "runtime/report/explainer.h"

#include <string.h>

#include "runtime/report/names.h"

enum { MOST_PATH_SEARCHES = 200, MOST_NAMED_STEPS = 10 };

/* Returns, by fact, the indexes of the rules that can say it. */
static sr_indexes *list_rules_of_facts(sr_arena *arena, const sr_program *program) {
    sr_indexes *rules_of_fact = SR_NEW_ARRAY(arena, sr_indexes, program->facts.count);
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        sr_effects effects = sr_effects_of_rule(arena, program, &program->rules.items[rule]);
        SR_EACH(effect, effects) {
            if (effect->kind != SR_EFFECT_FACT) {
                continue;
            }
            sr_indexes *rules = &rules_of_fact[effect->fact];
            if (rules->count == 0 || rules->items[rules->count - 1] != rule) {
                SR_PUSH(arena, *rules, rule);
            }
        }
    }
    return rules_of_fact;
}

sr_explainer sr_explainer_open(sr_arena *arena, sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    return (sr_explainer){.arena = arena,
                          .evaluation = evaluation,
                          .program = view->program,
                          .runner = sr_runner_create(arena, evaluation, SR_RUN_TO_EXPLAIN),
                          .set_variables = sr_variable_all_names(arena, view->project),
                          .rules_of_fact = list_rules_of_facts(arena, view->program)};
}

void sr_explainer_keep(sr_explainer *explainer, const sr_step_state *step, const sr_buffer *paragraph) {
    sr_map *names =
        SR_MAP_OBTAIN(explainer->arena, &explainer->paragraphs, sr_buffer_text(paragraph), sr_map);
    sr_map_mark(explainer->arena, names, step->name);
}

const char *sr_explainer_describe_steps(sr_explainer *explainer, const sr_map *names) {
    return sr_names_abridge(explainer->arena, sr_map_keys(explainer->arena, names), MOST_NAMED_STEPS);
}

sr_step_states sr_explainer_steps(const sr_explainer *explainer, uint32_t target) {
    sr_step_states steps = sr_evaluation_steps(explainer->evaluation, target);
    const char *source = explainer->evaluation->view->request->explained_source;
    if (!source) {
        return steps;
    }
    SR_EACH(step, steps) {
        if (sr_strings_find(step->in_model->sources, source)) {
            return (sr_step_states){.items = step, .count = 1};
        }
    }
    return (sr_step_states){0};
}

void sr_explainer_close(sr_explainer *explainer, sr_buffer *out, size_t name_count) {
    SR_EACH(entry, explainer->paragraphs.entries) {
        const char *paragraph = entry->key;
        const sr_map *names = entry->value;
        size_t first_line = strcspn(paragraph, "\n");
        if (out->length > 0) {
            sr_buffer_add_char(out, '\n');
        }
        sr_buffer_add_bytes(out, paragraph, first_line);
        if (names->entries.count < name_count) {
            sr_buffer_print(out, " [%s]", sr_explainer_describe_steps(explainer, names));
        }
        sr_buffer_add(out, paragraph + first_line);
    }
    sr_runner_destroy(explainer->runner);
}

bool sr_explainer_collect_votes(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule,
                                sr_votes *votes) {
    sr_runner_begin_step(explainer->runner, step);
    const sr_firing *firing = sr_runner_run(explainer->runner, rule);
    if (!firing) {
        return false;
    }
    sr_runner_add_votes(explainer->runner, firing, explainer->arena, votes);
    return true;
}

sr_trace sr_explainer_trace(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule) {
    sr_runner_begin_step(explainer->runner, step);
    return sr_vm_trace(explainer->runner->vm, rule, explainer->arena);
}

bool sr_explainer_may_search(sr_explainer *explainer) {
    explainer->path_count++;
    return explainer->path_count <= MOST_PATH_SEARCHES;
}

const char *sr_explainer_describe_path(sr_explainer *explainer, uint32_t from, uint32_t to) {
    const sr_evaluation *evaluation = explainer->evaluation;
    if (from == to) {
        return sr_evaluation_target_name(evaluation, from);
    }
    if (!sr_explainer_may_search(explainer)) {
        return sr_text_format(explainer->arena, "%s -> ... -> %s",
                              sr_evaluation_target_name(evaluation, from),
                              sr_evaluation_target_name(evaluation, to));
    }
    return sr_link_graph_describe_path(explainer->arena, &evaluation->view->graph, from, to);
}

const char *sr_explainer_describe_origin(sr_explainer *explainer, const sr_step_state *step,
                                         const sr_vote *vote) {
    sr_arena *arena = explainer->arena;
    const char *rule = sr_rule_describe(arena, vote->rule);
    if (vote->route == SR_ROUTE_OWN) {
        return rule;
    }
    if (vote->route == SR_ROUTE_UP) {
        const sr_step_state *origin = &explainer->evaluation->steps.items[vote->origin];
        return sr_text_format(arena, "%s, for the %s step of %s", rule, origin->name,
                              sr_explainer_describe_path(explainer, step->target, origin->target));
    }
    const char *program = NULL;
    if (vote->route == SR_ROUTE_DOWN) {
        program = sr_explainer_describe_path(explainer, vote->passed_on_by, step->target);
    }
    if (!program) {
        program = sr_evaluation_target_name(explainer->evaluation, vote->passed_on_by);
    }
    return sr_text_format(arena, "%s, to agree with the link of %s", rule, program);
}

/* Whether the vote was taken out of the competition because it is against a switch that the code under its
   link was compiled with. Only that leaves a key without a winner, or lets a vote from below win without
   outranking. */
static bool was_removed_for_code(const sr_vote *loser, const sr_vote *winner) {
    if (!winner) {
        return true;
    }
    const sr_option *option = sr_option_of(loser->setting->key);
    return option && option->changes_code && winner->route == SR_ROUTE_UP &&
           sr_vote_compare_ranks(loser, winner) >= 0;
}

const char *sr_explainer_describe_loss(sr_explainer *explainer, const sr_vote *loser, const sr_vote *winner) {
    if (loser->setting->key->kind == SR_KEY_ADDITION) {
        return "the option is dropped or turned off";
    }
    if (was_removed_for_code(loser, winner)) {
        return "the link holds code that was compiled with it on";
    }
    if (winner->route == SR_ROUTE_DOWN || winner->route == SR_ROUTE_FOLLOWED) {
        return sr_text_format(explainer->arena, "it must agree with %s",
                              sr_evaluation_target_name(explainer->evaluation, winner->passed_on_by));
    }
    if (loser->strength != winner->strength) {
        return "it is weaker";
    }
    if (loser->rule->layer != winner->rule->layer) {
        return "its layer is lower";
    }
    if (sr_setting_agrees(loser->setting, winner->setting)) {
        return "the variant refines it";
    }
    return "they conflict";
}
