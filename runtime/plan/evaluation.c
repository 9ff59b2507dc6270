#include "runtime/plan/evaluation.h"

#include "lang/support/path.h"

static void set_fixed_builtins(sr_evaluation *evaluation, sr_scorep_values scorep) {
    const sr_plan_request *request = evaluation->view->request;
    const char **values = evaluation->fixed_builtins;
    values[SR_BUILTIN_CONFIG] = evaluation->view->model->config;
    values[SR_BUILTIN_SCOREP_VERSION] = scorep.version;
    values[SR_BUILTIN_SCOREP_COMPONENTS] = scorep.components;
    values[SR_BUILTIN_SCOREP_PREFIX] = scorep.prefix;
    values[SR_BUILTIN_SCOREP_LIBDIR] = scorep.libdir;
    if (request->applying) {
        values[SR_BUILTIN_SCOREP_APPLYING] = "TRUE";
    }
    for (sr_builtin builtin = 0; builtin < SR_BUILTIN_COUNT; builtin++) {
        const char *defined = sr_map_get(&request->definitions, sr_builtin_name(builtin));
        if (defined && sr_builtin_describe(builtin)->definable) {
            values[builtin] = defined;
        }
    }
    if (values[SR_BUILTIN_SCOREP_PREFIX] && !values[SR_BUILTIN_SCOREP_LIBDIR]) {
        values[SR_BUILTIN_SCOREP_LIBDIR] =
            sr_path_join(evaluation->arena, values[SR_BUILTIN_SCOREP_PREFIX], "lib");
    }
}

sr_step_state sr_evaluation_new_step(const sr_evaluation *evaluation, uint32_t target,
                                     const sr_step *in_model) {
    if (in_model == &sr_evaluation_target(evaluation, target)->link) {
        return (sr_step_state){.in_model = in_model, .name = "link", .target = target, .is_link = true};
    }
    return (sr_step_state){.in_model = in_model,
                           .searched = in_model,
                           .name = sr_language_name(in_model->language),
                           .target = target};
}

void sr_evaluation_set_steps(sr_evaluation *evaluation, sr_step_states steps) {
    evaluation->steps = steps;
    uint32_t step = 0;
    for (uint32_t target = 0; target < evaluation->view->model->targets.count; target++) {
        while (step < steps.count && steps.items[step].target == target) {
            step++;
        }
        evaluation->first_step[target + 1] = step;
    }
}

/* Returns the compile groups and then the link of each target that is built. */
static sr_step_states list_steps(const sr_evaluation *evaluation) {
    const sr_model *model = evaluation->view->model;
    /* The list is large, so it gets enough room at once. An arena would keep each smaller copy. */
    sr_step_states steps = {0};
    for (uint32_t index = 0; index < model->targets.count; index++) {
        steps.capacity += model->targets.items[index].compiles.count + 1;
    }
    steps.items = SR_NEW_ARRAY(evaluation->arena, sr_step_state, steps.capacity);
    for (uint32_t index = 0; index < model->targets.count; index++) {
        const sr_target *target = &model->targets.items[index];
        if (!sr_target_is_built(target)) {
            continue;
        }
        SR_EACH(group, target->compiles) {
            SR_PUSH(evaluation->arena, steps, sr_evaluation_new_step(evaluation, index, group));
        }
        if (sr_target_is_linked(target)) {
            SR_PUSH(evaluation->arena, steps, sr_evaluation_new_step(evaluation, index, &target->link));
        }
    }
    return steps;
}

sr_evaluation *sr_evaluation_create(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep) {
    sr_evaluation *evaluation = SR_NEW(arena, sr_evaluation);
    *evaluation = (sr_evaluation){.arena = arena,
                                  .view = view,
                                  .first_step = SR_NEW_ARRAY(arena, uint32_t, view->model->targets.count + 1),
                                  .facts = sr_facts_create(arena, view),
                                  .measured = SR_NEW_ARRAY(arena, bool, view->model->targets.count),
                                  .fired_rules = SR_NEW_ARRAY(arena, bool, view->program->rules.count),
                                  .diagnostics = {.arena = arena}};
    set_fixed_builtins(evaluation, scorep);
    sr_evaluation_set_steps(evaluation, list_steps(evaluation));
    return evaluation;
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
