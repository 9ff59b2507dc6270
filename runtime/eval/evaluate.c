/* The order of the phases, and phase 2: who wins at each step. */
#include "runtime/eval/phases.h"

const char *sr_step_name(const sr_step_state *step) {
    return step->is_link ? "link" : sr_language_name(step->source->language);
}

sr_step_state *sr_evaluation_link(const sr_evaluation *evaluation, uint32_t target) {
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    sr_step_state *last = steps.count ? &steps.items[steps.count - 1] : NULL;
    return last && last->is_link && last->active ? last : NULL;
}

const bool *sr_evaluation_voted_options(sr_arena *arena, const sr_evaluation *evaluation, bool adapted) {
    bool *voted = SR_NEW_ARRAY(arena, bool, evaluation->world->program->options.count);
    SR_EACH(step, evaluation->steps) {
        sr_votes votes = adapted ? step->adapted : step->chosen;
        SR_EACH(vote, votes) {
            voted[vote->argument->option->index] = true;
        }
    }
    return voted;
}

static void set_builtins(sr_evaluation *evaluation, sr_scorep_values scorep) {
    const char **builtins = evaluation->builtins;
    builtins[SR_BUILTIN_CONFIG] = evaluation->world->model->config;
    builtins[SR_BUILTIN_SCOREP_VERSION] = scorep.version;
    builtins[SR_BUILTIN_SCOREP_COMPONENTS] = scorep.components;
    builtins[SR_BUILTIN_SCOREP_PREFIX] = scorep.prefix;
    builtins[SR_BUILTIN_SCOREP_APPLYING] = evaluation->world->settings->applying ? "TRUE" : NULL;
    for (sr_builtin builtin = SR_BUILTIN_CONFIG; builtin < SR_BUILTIN_COUNT; builtin++) {
        const char *defined = sr_map_get(&evaluation->world->settings->definitions, sr_builtin_name(builtin));
        builtins[builtin] = defined ? defined : builtins[builtin];
    }
}

static void list_steps(sr_evaluation *evaluation) {
    const sr_model *model = evaluation->world->model;
    SR_EACH(target, model->targets) {
        evaluation->steps.capacity += target->compiles.count + 1;
    }
    evaluation->steps.items = SR_NEW_ARRAY(evaluation->arena, sr_step_state, evaluation->steps.capacity);
    evaluation->first_step = SR_NEW_ARRAY(evaluation->arena, uint32_t, model->targets.count + 1);
    for (uint32_t i = 0; i < model->targets.count; i++) {
        const sr_target *target = &model->targets.items[i];
        for (size_t compile = 0; sr_target_is_built(target) && compile < target->compiles.count; compile++) {
            SR_PUSH(evaluation->arena, evaluation->steps,
                    (sr_step_state){.source = &target->compiles.items[compile], .target = i});
        }
        if (sr_target_is_linked(target)) {
            SR_PUSH(evaluation->arena, evaluation->steps,
                    (sr_step_state){.source = &target->link, .target = i, .is_link = true});
        }
        evaluation->first_step[i + 1] = (uint32_t)evaluation->steps.count;
        evaluation->skipped[i] = !evaluation->world->selected[i];
    }
}

/* Score-P compiles what is instrumented, and links whatever holds any of that. */
static void activate_steps(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    sr_indexes seeds = {0};
    SR_EACH(target, evaluation->world->built) {
        evaluation->instrumented[*target] =
            !evaluation->skipped[*target] && sr_evaluation_steps(evaluation, *target).count > 0;
        if (evaluation->instrumented[*target]) {
            SR_PUSH(&scratch, seeds, sr_vertex_built(*target));
        }
    }
    const bool *holds_code = sr_graph_mark(&scratch, &evaluation->world->graph.up, seeds, NULL);
    SR_EACH(step, evaluation->steps) {
        step->active = step->is_link ? holds_code[step->target] : evaluation->instrumented[step->target];
    }
    sr_arena_free(&scratch);
}

/* A step that Score-P does not run still passes on the messages that stand beside a `skip`. */
static void choose_arguments(sr_vm *vm, sr_step_state *step, sr_votes *votes) {
    sr_arena *arena = vm->evaluation->arena;
    votes->count = 0;
    sr_vm_enter(vm, step);
    SR_EACH(rule, vm->program->rules) {
        if (rule->phase != SR_PHASE_CHOOSE || !sr_vm_run(vm, rule)) {
            continue;
        }
        bool speaks = false;
        bool heard = step->active;
        SR_EACH(effect, vm->effects) {
            speaks |= effect->opcode == SR_OP_REQUIRE || effect->opcode == SR_OP_SAY;
            heard |= effect->opcode == SR_OP_ESTABLISH && effect->operand == SR_FACT_SKIPPED;
            if (effect->opcode == SR_OP_GIVE && step->active) {
                SR_PUSH(arena, *votes, effect->vote);
            }
        }
        if (speaks && heard) {
            SR_PUSH(arena, step->speakers, (uint32_t)(rule - vm->program->rules.items));
        }
    }
    sr_votes_sort(votes, SR_KEEP_HIGHEST_RANK);
    /* A link is settled once the needs from below have joined it, as one of them may outrank its rivals. */
    if (!step->is_link) {
        sr_votes_settle(votes, sr_conflict_of_rules, &(sr_contest){vm->evaluation, step->target});
    }
    step->chosen = sr_votes_copy(arena, *votes);
}

sr_evaluation *sr_evaluate(sr_arena *arena, sr_world *world, sr_scorep_values scorep) {
    sr_evaluation *evaluation = SR_NEW(arena, sr_evaluation);
    *evaluation = (sr_evaluation){.arena = arena,
                                  .world = world,
                                  .diagnostics = {.arena = arena},
                                  .skipped = SR_NEW_ARRAY(arena, bool, world->model->targets.count),
                                  .instrumented = SR_NEW_ARRAY(arena, bool, world->model->targets.count)};
    set_builtins(evaluation, scorep);
    list_steps(evaluation);
    sr_vm vm = sr_vm_open(evaluation);
    sr_facts_establish(&vm);
    activate_steps(evaluation);
    sr_votes votes = {0};
    SR_EACH(step, evaluation->steps) {
        if (step->active || world->selected[step->target]) {
            choose_arguments(&vm, step, &votes);
        }
    }
    sr_flow_up(evaluation);
    const bool *voted = sr_evaluation_voted_options(arena, evaluation, false);
    SR_EACH(option, world->program->options) {
        if ((*option)->flows_for && voted[(*option)->index]) {
            sr_flow_down(evaluation, *option);
        }
    }
    sr_finish_plan(&vm);
    sr_agree_check(evaluation);
    sr_vm_close(&vm);
    return evaluation;
}
