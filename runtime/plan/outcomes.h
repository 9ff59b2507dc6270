/* From the winning votes of each step to the plan. Private to runtime/plan. */
#ifndef SR_PLAN_OUTCOMES_H
#define SR_PLAN_OUTCOMES_H

#include "runtime/plan/evaluation.h"

/* Fills in the plan of an evaluation whose phases have all run, and gives each step the name of the planned
   step that stands for it. */
void sr_outcomes_make_plan(sr_evaluation *evaluation);

#endif
