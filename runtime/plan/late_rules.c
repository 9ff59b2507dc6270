/* What can be decided only once each step's winners are known.

   For each step in turn, this takes the components and messages of the rules that fired when the votes were
   cast, runs the rules that test `arg`, and runs the `adapt` rules. Targets are visited in the order of their
   names, so that messages come in that order too. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/phases.h"

typedef SR_VECTOR(const sr_rule *) rule_list;

typedef struct {
    sr_runner *runner;
    sr_evaluation *evaluation;
    rule_list arg_rules, adapt_rules;
    sr_map message_texts;  /* It has one lasting copy of each message, however many targets get it. */
    sr_map planned_names;  /* It maps each component as a rule gave it to the name that plans have for it. */
    sr_arena scratch;      /* It is freed after each target. */
    sr_map given_messages; /* Those of the current target, as keys. All its steps together give each once. */
    sr_step_state *step;   /* The current step. */
} late_phase;

static const char *planned_name(late_phase *state, const char *component) {
    sr_arena *arena = state->evaluation->arena;
    sr_map_entry *entry = sr_map_enter(arena, &state->planned_names, component);
    if (!entry->value) {
        entry->value = (void *)sr_components_planned_name(
            arena, &state->evaluation->view->program->components, entry->key);
    }
    return entry->value;
}

/* Adds a component to those of the current step, and keeps the reason if it is the first for that
   component. */
static void require_component(late_phase *state, const char *component, const sr_rule *rule,
                              const sr_vote *cause) {
    sr_evaluation *evaluation = state->evaluation;
    uint32_t target = state->step->target;
    sr_map_entry *entry = sr_map_enter(evaluation->arena, &evaluation->requirements, component);
    sr_requirement *requirement = entry->value;
    if (!requirement) {
        requirement = SR_NEW(evaluation->arena, sr_requirement);
        *requirement = (sr_requirement){.rule = rule, .cause = cause, .target = target, .target_count = 1};
        entry->value = requirement;
    } else if (requirement->last_target != target) {
        requirement->target_count++;
    }
    requirement->last_target = target;
    SR_PUSH(evaluation->arena, state->step->components, entry->key);
}

/* Gives a rule's message for the current target, unless that is not selected or has had it already. */
static void give_message(late_phase *state, const sr_rule *rule, const sr_effect *effect) {
    sr_evaluation *evaluation = state->evaluation;
    uint32_t target = state->step->target;
    if (!evaluation->view->selected[target]) {
        return;
    }
    const char *identity =
        sr_text_format(&state->scratch, "%p %s", (const void *)effect->place, effect->text);
    if (!sr_map_mark(&state->scratch, &state->given_messages, identity)) {
        return;
    }
    sr_diagnostic diagnostic = {.severity = effect->severity,
                                .message =
                                    sr_map_intern(evaluation->arena, &state->message_texts, effect->text),
                                .target = sr_evaluation_target_name(evaluation, target),
                                .rule = rule->name};
    if (rule->shipped) {
        /* Goldens know a shipped message by its rule's id, because a later release may word it otherwise. */
        diagnostic.summary = rule->name;
    } else {
        diagnostic.summary = diagnostic.message;
        diagnostic.span = *effect->place;
    }
    sr_diagnostics_add(&evaluation->diagnostics, diagnostic);
}

/* Takes the components and messages of a firing at the current step. If the rule gave settings and none of
   them is among the `winners`, its components and messages fall with them, and only an error stands. */
static void take_components_and_messages(late_phase *state, const sr_firing *firing, sr_votes winners) {
    bool has_settings = false;
    const sr_vote *cause = NULL;
    SR_EACH(effect, firing->effects) {
        if (effect->kind == SR_EFFECT_SETTING && !cause) {
            has_settings = true;
            cause = sr_votes_satisfying(winners, effect->setting);
        }
    }
    bool stands = cause || !has_settings;
    if (!cause && firing->tested) {
        cause = sr_votes_satisfying(state->step->chosen, firing->tested);
    }
    SR_EACH(effect, firing->effects) {
        if (effect->kind == SR_EFFECT_MESSAGE && (stands || effect->severity == SR_ERROR)) {
            give_message(state, firing->rule, effect);
        } else if (effect->kind == SR_EFFECT_COMPONENT && stands && state->step->is_instrumented) {
            require_component(state, planned_name(state, effect->text), firing->rule, cause);
        }
    }
}

static void run_arg_rules(late_phase *state) {
    SR_EACH(rule, state->arg_rules) {
        const sr_firing *firing = sr_runner_run(state->runner, *rule);
        if (firing) {
            take_components_and_messages(state, firing, state->step->chosen);
        }
    }
}

/* Returns a copy of the firing that outlasts later runs. Its texts still last only for the current step. */
static sr_firing copy_firing(sr_arena *arena, const sr_firing *firing) {
    sr_firing copy = {.rule = firing->rule, .tested = firing->tested};
    SR_EACH(effect, firing->effects) {
        SR_PUSH(arena, copy.effects, *effect);
    }
    return copy;
}

/* Runs the `adapt` rules, which rank only among themselves, and returns their winning votes. */
static sr_votes run_adapt_rules(late_phase *state) {
    sr_votes votes = {0};
    SR_VECTOR(sr_firing) firings = {0};
    SR_EACH(rule, state->adapt_rules) {
        const sr_firing *firing = sr_runner_run(state->runner, *rule);
        if (firing) {
            sr_runner_add_votes(state->runner, firing, &state->scratch, &votes);
            SR_PUSH(&state->scratch, firings, copy_firing(&state->scratch, firing));
        }
    }
    sr_votes_sort(&votes, SR_KEEP_HIGHEST_RANK);
    sr_conflicts_settle_rules(state->evaluation, state->step->target, &votes);
    SR_EACH(firing, firings) {
        take_components_and_messages(state, firing, votes);
    }
    return votes;
}

/* Returns the chosen votes, in which the `adaptations` replace all that are for the same keys. */
static sr_votes replace_adapted_keys(late_phase *state, sr_votes chosen, sr_votes adaptations) {
    if (adaptations.count == 0) {
        return chosen;
    }
    sr_votes votes = sr_votes_copy(&state->scratch, adaptations);
    SR_EACH(vote, chosen) {
        if (!sr_votes_for_key(adaptations, vote->setting->key)) {
            SR_PUSH(&state->scratch, votes, *vote);
        }
    }
    sr_votes_sort(&votes, SR_KEEP_ALL_RANKS);
    return sr_votes_copy(state->evaluation->arena, votes);
}

static void finish_step(late_phase *state, sr_step_state *step) {
    state->step = step;
    SR_EACH(firing, step->pending_firings) {
        take_components_and_messages(state, firing, step->chosen);
    }
    if (!step->is_instrumented) {
        return;
    }
    sr_runner_begin_step(state->runner, step);
    run_arg_rules(state);
    step->adapted = replace_adapted_keys(state, step->chosen, run_adapt_rules(state));
    sr_strings_sort_unique(&step->components);
}

void sr_phase_run_late_rules(sr_runner *runner) {
    sr_evaluation *evaluation = runner->evaluation;
    late_phase state = {.runner = runner, .evaluation = evaluation};
    SR_EACH(rule, evaluation->view->program->rules) {
        if (rule->phase == SR_PHASE_REQUIRE) {
            SR_PUSH(evaluation->arena, state.arg_rules, rule);
        } else if (rule->phase == SR_PHASE_ADAPT) {
            SR_PUSH(evaluation->arena, state.adapt_rules, rule);
        }
    }
    SR_EACH(target, evaluation->view->built) {
        sr_step_states steps = sr_evaluation_steps(evaluation, *target);
        SR_EACH(step, steps) {
            finish_step(&state, step);
        }
        sr_arena_free(&state.scratch);
        state.given_messages = (sr_map){0};
    }
}
