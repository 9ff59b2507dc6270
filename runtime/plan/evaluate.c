#include "runtime/plan/evaluate.h"

#include "runtime/plan/phases.h"
#include "runtime/plan/result.h"

sr_evaluation *sr_evaluate(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep) {
    sr_evaluation *evaluation = sr_evaluation_create(arena, view, scorep);
    sr_runner *runner = sr_runner_create(arena, evaluation, SR_RUN_TO_EVALUATE);
    sr_phase_run_fact_rules(runner);
    sr_phase_choose(runner);
    sr_phase_flow_up(evaluation);
    sr_phase_flow_down(evaluation);
    sr_phase_run_late_rules(runner);
    sr_phase_check_links(evaluation);
    sr_runner_destroy(runner);
    evaluation->plan = sr_result_make_plan(evaluation);
    return evaluation;
}
