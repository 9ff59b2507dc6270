/* What can be decided only once each step's winners are known.

   For each step in turn, this takes the components and messages of the rules that fired when the votes were
   cast, runs the rules that test `arg`, and runs the `adapt` rules. Targets are visited in the order of their
   names, so that messages come in that order too. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/phases.h"

typedef SR_VECTOR(sr_firing) firing_list;

typedef struct {
    sr_runner *runner;
    sr_evaluation *evaluation;
    sr_indexes arg_rules, adapt_rules;
    sr_map message_texts;  /* It has one lasting copy of each message, however many targets get it. */
    sr_map planned_names;  /* It maps each component as a rule gave it to the name that plans have for it. */
    sr_arena scratch;      /* It is freed after each target. */
    sr_map given_messages; /* Those of the current target, as keys. All its steps together give each once. */
    sr_step_state *step;   /* The current step. */
    sr_votes votes;        /* Its late votes: those of the `adapt` rules and of the rules that test `arg`. */
    firing_list firings;   /* Its late firings whose components and messages wait for the winners. */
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
    }
    sr_diagnostics_add(&evaluation->diagnostics, diagnostic);
}

static void avoid_installation(late_phase *state, const sr_rule *rule, const sr_effect *effect) {
    sr_evaluation *evaluation = state->evaluation;
    sr_avoidance avoidance = {.place = effect->place,
                              .rule = rule,
                              .strength = effect->strength,
                              .reason = effect->text,
                              .target = sr_evaluation_target_name(evaluation, state->step->target)};
    sr_avoidances_add(evaluation->arena, &evaluation->avoidances, avoidance);
}

/* Takes the components and messages of a firing at the current step. If the rule gave settings and none of
   them is among the `winners`, its components and messages fall with them, and only an error stands. An
   `avoid` is treated like a component. */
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
        } else if (effect->kind == SR_EFFECT_AVOIDANCE && stands && state->step->is_instrumented) {
            avoid_installation(state, firing->rule, effect);
        }
    }
}

static bool has_setting(const sr_firing *firing) {
    SR_EACH(effect, firing->effects) {
        if (effect->kind == SR_EFFECT_SETTING) {
            return true;
        }
    }
    return false;
}

/* Adds the firing's votes to the current step's late ones, and keeps a copy of it until the winners are
   known. The copy's texts still last only for the current step. */
static void keep_firing(late_phase *state, const sr_firing *firing) {
    sr_runner_add_votes(state->runner, firing, &state->scratch, &state->votes);
    sr_firing copy = {.rule = firing->rule, .tested = firing->tested};
    SR_EACH(effect, firing->effects) {
        SR_PUSH(&state->scratch, copy.effects, *effect);
    }
    SR_PUSH(&state->scratch, state->firings, copy);
}

/* Runs the rules that test `arg`, and then the `adapt` rules. None of them sees what another gives. */
static void run_rules(late_phase *state) {
    sr_rule_pass testing = {.rules = state->arg_rules};
    const sr_firing *firing = NULL;
    while ((firing = sr_runner_next_firing(state->runner, &testing))) {
        if (has_setting(firing)) {
            keep_firing(state, firing);
        } else {
            take_components_and_messages(state, firing, state->step->chosen);
        }
    }
    sr_rule_pass adapting = {.rules = state->adapt_rules};
    while ((firing = sr_runner_next_firing(state->runner, &adapting))) {
        keep_firing(state, firing);
    }
}

/* Returns the current step's chosen votes together with the winners among its late ones, which rank only
   among themselves. Those for an option replace the chosen ones. Flags and what `also` gives add up. */
static sr_votes merge_late_votes(late_phase *state) {
    sr_votes late = state->votes;
    /* The variables of all rules are among the chosen votes already. */
    sr_votes_remove_kind(&late, SR_KEY_ENVIRONMENT);
    if (late.count == 0) {
        return state->step->chosen;
    }
    sr_votes_sort(&late, SR_KEEP_HIGHEST_RANK);
    sr_conflicts_settle_rules(state->evaluation, state->step->target, &late);
    sr_votes votes = sr_votes_copy(&state->scratch, late);
    SR_EACH(vote, state->step->chosen) {
        const sr_key *key = vote->setting->key;
        if (key->kind != SR_KEY_OPTION || !sr_votes_for_key(late, key)) {
            SR_PUSH(&state->scratch, votes, *vote);
        }
    }
    sr_votes_sort(&votes, SR_KEEP_ALL_RANKS);
    sr_votes_remove_dropped_additions(&votes);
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
    state->votes = (sr_votes){0};
    state->firings = (firing_list){0};
    run_rules(state);
    step->adapted = merge_late_votes(state);
    SR_EACH(firing, state->firings) {
        take_components_and_messages(state, firing, step->adapted);
    }
    sr_strings_sort_unique(&step->components);
}

void sr_phase_run_late_rules(sr_runner *runner) {
    sr_evaluation *evaluation = runner->evaluation;
    late_phase state = {.runner = runner, .evaluation = evaluation};
    const sr_program *program = evaluation->view->program;
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        if (program->rules.items[rule].phase == SR_PHASE_REQUIRE) {
            SR_PUSH(evaluation->arena, state.arg_rules, rule);
        } else if (program->rules.items[rule].phase == SR_PHASE_ADAPT) {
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
