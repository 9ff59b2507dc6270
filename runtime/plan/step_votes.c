/* Lets the rules vote at each step, now that all facts are known.

   A rule such as `uses cuda => --cuda, CUDA` needs its component only if its setting wins, and that is known
   only after the votes have flowed between targets. So such a firing is kept with the step until then. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/phases.h"

typedef struct {
    sr_runner *runner;
    sr_evaluation *evaluation;
    sr_arena scratch;
    sr_indexes rules; /* The rules that run in this phase. */
    sr_votes votes;   /* The votes of the current step. Its room is used again for the next. */
    sr_map texts;     /* It has one lasting copy of each component and message that is kept. */
} voting;

/* Whether the rule gives nothing but facts, all of which have been taken already. */
static bool gives_only_facts(sr_arena *arena, const sr_program *program, const sr_rule *rule) {
    sr_effects effects = sr_effects_of_rule(arena, program, rule);
    SR_EACH(effect, effects) {
        if (effect->kind != SR_EFFECT_FACT) {
            return false;
        }
    }
    return effects.count > 0;
}

/* Whether the firing has a component, an `avoid` or a message that may count for the step. At a step that
   Score-P does not run, only a rule that says `skip` or `skip source` counts, since its message tells why. */
static bool must_be_kept(const sr_firing *firing, const sr_step_state *step) {
    bool any_text = false;
    bool says_skip = false;
    SR_EACH(effect, firing->effects) {
        any_text |= sr_effect_has_text(effect);
        says_skip |= effect->kind == SR_EFFECT_FACT &&
                     (effect->fact == SR_FACT_SKIPPED || effect->fact == SR_FACT_SOURCE_SKIPPED);
    }
    return any_text && (step->is_instrumented || says_skip);
}

/* Adds a lasting copy of the firing to the step's pending ones. */
static void keep_firing(voting *state, sr_step_state *step, const sr_firing *firing) {
    sr_arena *arena = state->evaluation->arena;
    size_t count = firing->effects.count;
    sr_firing copy = *firing;
    copy.effects = (sr_effects){SR_NEW_ARRAY(arena, sr_effect, count), count, count};
    for (size_t i = 0; i < count; i++) {
        sr_effect *effect = &copy.effects.items[i];
        *effect = firing->effects.items[i];
        if (sr_effect_has_text(effect)) {
            effect->text = sr_map_intern(arena, &state->texts, effect->text);
        }
    }
    SR_PUSH(arena, step->pending_firings, copy);
}

static void vote_at_step(voting *state, sr_step_state *step) {
    state->votes.count = 0;
    sr_runner_begin_step(state->runner, step);
    sr_rule_pass pass = {.rules = state->rules};
    const sr_firing *firing = NULL;
    while ((firing = sr_runner_next_firing(state->runner, &pass))) {
        if (step->is_instrumented) {
            sr_runner_add_votes(state->runner, firing, &state->scratch, &state->votes);
        }
        if (must_be_kept(firing, step)) {
            keep_firing(state, step, firing);
        }
    }
    sr_votes_remove_kind(&state->votes, SR_KEY_ENVIRONMENT);
    sr_votes_sort(&state->votes, SR_KEEP_HIGHEST_RANK);
    /* A link is settled only once the needs from below have joined it, as one of them may outrank its
       rivals. */
    if (!step->is_link) {
        sr_conflicts_settle_rules(state->evaluation, step->target, &state->votes);
    }
    step->chosen = sr_votes_copy(state->evaluation->arena, state->votes);
}

void sr_phase_cast_step_votes(sr_runner *runner) {
    voting state = {.runner = runner, .evaluation = runner->evaluation};
    const sr_model_view *view = state.evaluation->view;
    SR_EACH(rule, view->program->rules) {
        if (rule->phase == SR_PHASE_CHOOSE && !gives_only_facts(&state.scratch, view->program, rule)) {
            SR_PUSH(&state.scratch, state.rules, (uint32_t)(rule - view->program->rules.items));
        }
    }
    SR_EACH(step, state.evaluation->steps) {
        if (step->is_instrumented || view->selected[step->target]) {
            vote_at_step(&state, step);
        }
    }
    sr_arena_free(&state.scratch);
}
