#include "runtime/plan/evaluate.h"

#include "runtime/plan/modules.h"
#include "runtime/plan/outcomes.h"
#include "runtime/plan/phases.h"

/* Runs the phases that follow the split into steps. */
static void run_rules(sr_evaluation *evaluation) {
    sr_runner *runner = sr_runner_create(evaluation->arena, evaluation, SR_RUN_TO_EVALUATE);
    sr_phase_run_fact_rules(runner);
    sr_phase_cast_step_votes(runner);
    sr_phase_flow_up(evaluation);
    sr_phase_flow_down(evaluation);
    sr_runner_take_votes_as_final(runner);
    sr_phase_choose_environment(runner);
    sr_phase_run_late_rules(runner);
    sr_phase_check_links(evaluation);
    sr_runner_destroy(runner);
}

static bool any_step_needs_split(const sr_evaluation *evaluation) {
    SR_EACH(step, evaluation->steps) {
        if (step->needs_split) {
            return true;
        }
    }
    return false;
}

static sr_evaluation *evaluate_view(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep) {
    sr_evaluation *evaluation = sr_evaluation_create(arena, view, scorep);
    sr_phase_split_groups(evaluation);
    run_rules(evaluation);
    /* split.c says why this may be needed. It ends, because each round leaves fewer steps to split. */
    while (any_step_needs_split(evaluation)) {
        const sr_evaluation *earlier = evaluation;
        evaluation = sr_evaluation_create(arena, view, scorep);
        sr_phase_split_marked_steps(evaluation, earlier);
        run_rules(evaluation);
    }
    return evaluation;
}

sr_evaluation *sr_evaluate(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep) {
    sr_evaluation *evaluation = evaluate_view(arena, view, scorep);
    sr_model_view *with_modules = sr_modules_link_to_loaders(evaluation);
    if (with_modules) {
        evaluation = evaluate_view(arena, with_modules, scorep);
    }
    sr_outcomes_make_plan(evaluation);
    return evaluation;
}
