/* Decides the variables that `setenv` gives a run.

   No condition can read them, so they can wait until the arguments are chosen. That lets the rules that test
   `arg` and the `adapt` rules compete with all others, by strength and layer alone: a user's plain `setenv`
   outranks that of a shipped `adapt` rule. The winners then flow up like arguments. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/needs.h"
#include "runtime/plan/phases.h"

static bool is_environment(const sr_key *key) {
    return key->kind == SR_KEY_ENVIRONMENT;
}

static sr_indexes find_rules_with_setenv(sr_arena *arena, const sr_program *program) {
    sr_indexes rules = {0};
    SR_EACH(rule, program->rules) {
        sr_effects effects = sr_effects_of_rule(arena, program, rule);
        SR_EACH(effect, effects) {
            if (effect->kind == SR_EFFECT_SETTING && is_environment(effect->setting->key)) {
                SR_PUSH(arena, rules, (uint32_t)(rule - program->rules.items));
                break;
            }
        }
    }
    return rules;
}

/* Adds to the step's chosen votes the winners among those that the rules give it for variables. */
static void choose_for_step(sr_runner *runner, sr_indexes rules, sr_step_state *step) {
    sr_evaluation *evaluation = runner->evaluation;
    sr_arena scratch = {0};
    sr_votes votes = {0};
    sr_runner_begin_step(runner, step);
    sr_rule_pass pass = {.rules = rules};
    const sr_firing *firing = NULL;
    while ((firing = sr_runner_next_firing(runner, &pass))) {
        sr_runner_add_votes(runner, firing, &scratch, &votes);
    }
    sr_votes_keep_kind(&votes, SR_KEY_ENVIRONMENT);
    if (votes.count > 0) {
        sr_votes_append(&scratch, &votes, step->chosen);
        sr_votes_sort(&votes, SR_KEEP_HIGHEST_RANK);
        /* A link is settled only once the needs from below have joined it. */
        if (!step->is_link) {
            sr_conflicts_settle_rules(evaluation, step->target, &votes);
        }
        step->chosen = sr_votes_copy(evaluation->arena, votes);
    }
    sr_arena_free(&scratch);
}

void sr_phase_choose_environment(sr_runner *runner) {
    sr_evaluation *evaluation = runner->evaluation;
    if (evaluation->view->program->environment_keys.entries.count == 0) {
        return;
    }
    sr_arena scratch = {0};
    sr_indexes rules = find_rules_with_setenv(&scratch, evaluation->view->program);
    SR_EACH(step, evaluation->steps) {
        if (step->is_instrumented) {
            choose_for_step(runner, rules, step);
        }
    }
    sr_arena_free(&scratch);
    sr_needs_carry_up(evaluation, is_environment);
}
