/* Running a program over a model, for one installation or none. */
#ifndef SR_PLAN_EVALUATE_H
#define SR_PLAN_EVALUATE_H

#include "runtime/plan/evaluation.h"

/* Runs all phases and returns the finished evaluation, which lives in `arena`. It always has a plan.
   Conflicts and the messages of the rules are in its `diagnostics`. */
sr_evaluation *sr_evaluate(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep);

#endif
