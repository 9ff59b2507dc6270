#include "runtime/plan/evaluation.h"

static void set_fixed_builtins(sr_evaluation *evaluation, sr_scorep_values scorep) {
    const sr_plan_request *request = evaluation->view->request;
    const char **values = evaluation->fixed_builtins;
    values[SR_BUILTIN_CONFIG] = evaluation->view->model->config;
    values[SR_BUILTIN_SCOREP_VERSION] = scorep.version;
    values[SR_BUILTIN_SCOREP_COMPONENTS] = scorep.components;
    values[SR_BUILTIN_SCOREP_PREFIX] = scorep.prefix;
    if (request->applying) {
        values[SR_BUILTIN_SCOREP_APPLYING] = "TRUE";
    }
    for (sr_builtin builtin = 0; builtin < SR_BUILTIN_COUNT; builtin++) {
        const char *defined = sr_map_get(&request->definitions, sr_builtin_name(builtin));
        if (defined && sr_builtin_describe(builtin)->definable) {
            values[builtin] = defined;
        }
    }
}

/* Returns one group that has the flags and the sources of all the groups of a language. */
static const sr_step *join_groups(sr_arena *arena, sr_steps groups) {
    if (groups.count == 1) {
        return &groups.items[0];
    }
    sr_step *joined = SR_NEW(arena, sr_step);
    SR_EACH(group, groups) {
        joined->language = group->language;
        sr_strings_append(arena, &joined->flags, group->flags);
        sr_strings_append(arena, &joined->inherited_flags, group->inherited_flags);
        sr_strings_append(arena, &joined->sources, group->sources);
    }
    sr_strings_sort_unique(&joined->sources);
    return joined;
}

/* Adds the steps for the compile groups that a target has in one language. */
static void add_compile_steps(sr_evaluation *evaluation, uint32_t target, sr_steps groups) {
    sr_arena *arena = evaluation->arena;
    const char *language = sr_language_name(groups.items[0].language);
    if (groups.count == 1 || !evaluation->view->request->plans_each_group) {
        SR_PUSH(arena, evaluation->steps,
                (sr_step_state){.in_model = join_groups(arena, groups), .name = language, .target = target});
        return;
    }
    for (size_t i = 0; i < groups.count; i++) {
        sr_step_state step = {
            .in_model = &groups.items[i], .name = language, .target = target, .shares_language = true};
        if (i > 0) {
            step.name = sr_text_format(arena, "%s.%zu", language, i + 1);
        }
        SR_PUSH(arena, evaluation->steps, step);
    }
}

/* Adds the steps of one target: its compiles, language by language, and then its link. */
static void add_steps(sr_evaluation *evaluation, uint32_t index) {
    const sr_target *target = sr_evaluation_target(evaluation, index);
    if (!sr_target_is_built(target)) {
        return;
    }
    sr_steps groups = {0};
    for (size_t first = 0; first < target->compiles.count; first += groups.count) {
        groups = sr_steps_of_language(target->compiles, first);
        add_compile_steps(evaluation, index, groups);
    }
    if (sr_target_is_linked(target)) {
        SR_PUSH(evaluation->arena, evaluation->steps,
                (sr_step_state){.in_model = &target->link, .name = "link", .target = index, .is_link = true});
    }
}

static void list_steps(sr_evaluation *evaluation) {
    const sr_model *model = evaluation->view->model;
    /* The list is large, so it gets enough room at once. An arena would keep each smaller copy. */
    SR_EACH(target, model->targets) {
        evaluation->steps.capacity += target->compiles.count + 1;
    }
    evaluation->steps.items = SR_NEW_ARRAY(evaluation->arena, sr_step_state, evaluation->steps.capacity);
    evaluation->first_step = SR_NEW_ARRAY(evaluation->arena, uint32_t, model->targets.count + 1);
    for (uint32_t target = 0; target < model->targets.count; target++) {
        add_steps(evaluation, target);
        evaluation->first_step[target + 1] = (uint32_t)evaluation->steps.count;
    }
}

sr_evaluation *sr_evaluation_create(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep) {
    sr_evaluation *evaluation = SR_NEW(arena, sr_evaluation);
    *evaluation = (sr_evaluation){.arena = arena,
                                  .view = view,
                                  .facts = sr_facts_create(arena, view),
                                  .fired_rules = SR_NEW_ARRAY(arena, bool, view->program->rules.count),
                                  .diagnostics = {.arena = arena}};
    set_fixed_builtins(evaluation, scorep);
    list_steps(evaluation);
    return evaluation;
}

bool sr_evaluation_measures(const sr_evaluation *evaluation, uint32_t target) {
    return sr_evaluation_steps(evaluation, target).count > 0 &&
           !sr_facts_hold(&evaluation->facts, SR_FACT_SKIPPED, target);
}

sr_step_state *sr_evaluation_link(const sr_evaluation *evaluation, uint32_t target) {
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    if (steps.count == 0) {
        return NULL;
    }
    sr_step_state *last = &steps.items[steps.count - 1];
    if (!last->is_link || !last->is_instrumented) {
        return NULL;
    }
    return last;
}

static sr_votes votes_of(const sr_step_state *step, sr_which_votes which) {
    if (which == SR_ADAPTED_VOTES) {
        return step->adapted;
    }
    return step->chosen;
}

sr_option_list sr_evaluation_voted_options(sr_arena *arena, const sr_evaluation *evaluation,
                                           sr_which_votes which) {
    const sr_program *program = evaluation->view->program;
    bool *has_vote = SR_NEW_ARRAY(arena, bool, program->key_count);
    SR_EACH(step, evaluation->steps) {
        sr_votes votes = votes_of(step, which);
        SR_EACH(vote, votes) {
            has_vote[vote->setting->key->index] = true;
        }
    }
    sr_option_list options = {0};
    SR_EACH(option, program->options) {
        if (has_vote[(*option)->key.index]) {
            SR_PUSH(arena, options, *option);
        }
    }
    return options;
}

const bool *sr_evaluation_mark_compiled_with(sr_arena *arena, const sr_evaluation *evaluation,
                                             const sr_option *option, sr_which_votes which) {
    sr_indexes compiled_with = {0};
    SR_EACH(step, evaluation->steps) {
        if (step->is_instrumented && !step->is_link && sr_votes_turn_on(votes_of(step, which), option)) {
            SR_PUSH(arena, compiled_with, sr_vertex_built(step->target));
        }
    }
    return sr_link_graph_mark(arena, &evaluation->view->graph.up, compiled_with, NULL);
}
