/* Phases 4 and 5 for each step, which turn the chosen arguments into the plan. */
#include "runtime/eval/phases.h"

typedef struct {
    sr_vm *vm;
    sr_evaluation *evaluation;
    sr_indexes requiring, adapting; /* The rules of those phases. */
    sr_arena scratch;               /* For the current target. */
    sr_map said;                    /* Its messages. */
    sr_strings components;          /* Of the current step. */
} finisher;

static void require(finisher *state, const char *component, const sr_vote *cause) {
    sr_evaluation *evaluation = state->evaluation;
    uint32_t target = state->vm->step->target;
    sr_map_entry *entry = sr_map_enter(evaluation->arena, &evaluation->requirements, component);
    sr_requirement *requirement = entry->value;
    if (!requirement) {
        requirement = entry->value = SR_NEW(evaluation->arena, sr_requirement);
        *requirement = (sr_requirement){state->vm->rule, cause, target, target, 1};
    }
    requirement->target_count += requirement->last_target != target;
    requirement->last_target = target;
    SR_PUSH(evaluation->arena, state->components, entry->key);
}

static void say(finisher *state, const sr_effect *effect) {
    sr_evaluation *evaluation = state->evaluation;
    const sr_rule *rule = state->vm->rule;
    uint32_t target = state->vm->step->target;
    if (!evaluation->world->selected[target] ||
        !sr_map_mark(&state->scratch, &state->said,
                     sr_text_format(&state->scratch, "%u %s", effect->address, effect->text))) {
        return;
    }
    sr_diagnostic diagnostic = {
        .severity = (sr_severity)effect->operand,
        .message = sr_map_intern(evaluation->arena, &evaluation->texts, effect->text),
        .span = rule->shipped ? (sr_span){0} : state->vm->program->origins.items[effect->address].span,
        .target = sr_evaluation_target(evaluation, target)->name,
        .rule = rule->name};
    /* A later release may word its own messages otherwise. */
    diagnostic.gist = rule->shipped ? rule->name : diagnostic.message;
    sr_diagnostics_add(&evaluation->diagnostics, diagnostic);
}

/* Runs a rule and takes its components and messages. Beside arguments that all lost, only an error stands. */
static void hear(finisher *state, uint32_t rule, sr_votes winners) {
    sr_vm *vm = state->vm;
    sr_vm_run(vm, &vm->program->rules.items[rule]);
    const sr_vote *winner = NULL;
    bool competed = false;
    SR_EACH(effect, vm->effects) {
        competed |= effect->opcode == SR_OP_GIVE;
        winner = !winner && effect->opcode == SR_OP_GIVE ? sr_votes_holding(winners, effect->vote.argument)
                                                         : winner;
    }
    SR_EACH(effect, vm->effects) {
        bool stands = winner || !competed;
        if (effect->opcode == SR_OP_SAY && (stands || effect->operand == SR_ERROR)) {
            say(state, effect);
        } else if (effect->opcode == SR_OP_REQUIRE && stands && vm->step->active) {
            require(state, effect->text, winner ? winner : vm->tested);
        }
    }
}

static void adapt(finisher *state, sr_step_state *step) {
    sr_vm *vm = state->vm;
    sr_votes votes = {0};
    sr_indexes fired = {0};
    SR_EACH(rule, state->adapting) {
        if (sr_vm_run(vm, &vm->program->rules.items[*rule])) {
            SR_PUSH(&state->scratch, fired, *rule);
        }
        SR_EACH(effect, vm->effects) {
            if (effect->opcode == SR_OP_GIVE) {
                SR_PUSH(&state->scratch, votes, effect->vote);
            }
        }
    }
    sr_votes_sort(&votes, SR_KEEP_HIGHEST_RANK);
    sr_votes_settle(&votes, sr_conflict_of_rules, &(sr_contest){state->evaluation, step->target});
    SR_EACH(rule, fired) {
        hear(state, *rule, votes);
    }
    step->adapted = step->chosen;
    if (votes.count > 0) {
        sr_votes merged = sr_votes_copy(&state->scratch, votes);
        SR_EACH(vote, step->chosen) {
            if (!sr_votes_for(votes, vote->argument->option)) {
                SR_PUSH(&state->scratch, merged, *vote);
            }
        }
        sr_votes_sort(&merged, SR_KEEP_ALL_RANKS);
        step->adapted = sr_votes_copy(state->evaluation->arena, merged);
    }
}

static sr_strings sorted_copy(sr_arena *arena, sr_strings texts) {
    sr_strings_sort(&texts);
    sr_strings copy = {SR_NEW_ARRAY(arena, const char *, texts.count), 0, texts.count};
    sr_strings_append(arena, &copy, texts);
    return copy;
}

static sr_planned_step finish_step(finisher *state, sr_step_state *step) {
    SR_EACH(rule, state->requiring) {
        hear(state, *rule, step->chosen);
    }
    adapt(state, step);
    sr_strings arguments = sr_votes_arguments(&state->scratch, step->adapted);
    sr_arena *arena = state->evaluation->arena;
    return (sr_planned_step){step->source->language, sorted_copy(arena, arguments),
                             sorted_copy(arena, state->components)};
}

static sr_planned_target finish_target(finisher *state, uint32_t target) {
    sr_evaluation *evaluation = state->evaluation;
    sr_planned_target planned = {.target = sr_evaluation_target(evaluation, target),
                                 .selected = evaluation->world->selected[target]};
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    SR_EACH(step, steps) {
        state->components.count = 0;
        sr_vm_enter(state->vm, step);
        SR_EACH(rule, step->speakers) {
            hear(state, *rule, step->chosen);
        }
        if (step->active && step->is_link) {
            sr_planned_step *link = SR_NEW(evaluation->arena, sr_planned_step);
            *link = finish_step(state, step);
            planned.link = link;
        } else if (step->active) {
            SR_PUSH(evaluation->arena, planned.compiles, finish_step(state, step));
        }
    }
    sr_arena_free(&state->scratch);
    state->said = (sr_map){0};
    return planned;
}

void sr_finish_plan(sr_vm *vm) {
    sr_evaluation *evaluation = vm->evaluation;
    sr_arena *arena = evaluation->arena;
    finisher state = {.vm = vm, .evaluation = evaluation};
    for (uint32_t rule = 0; rule < vm->program->rules.count; rule++) {
        sr_phase phase = vm->program->rules.items[rule].phase;
        if (phase != SR_PHASE_CHOOSE) {
            SR_PUSH(arena, *(phase == SR_PHASE_ADAPT ? &state.adapting : &state.requiring), rule);
        }
    }
    sr_plan *plan = &evaluation->plan;
    plan->model = evaluation->world->model;
    SR_EACH(target, evaluation->world->built) {
        SR_PUSH(arena, plan->targets, finish_target(&state, *target));
    }
    plan->components = sr_map_keys(arena, &evaluation->requirements);
    sr_strings_sort(&plan->components);
    SR_EACH(option, vm->program->options) {
        if ((*option)->value_is_path) {
            SR_PUSH(arena, plan->path_options, (*option)->name);
        }
    }
    sr_strings_sort(&plan->path_options);
}
