/* What a plan will record, in the words that its options are declared with. */
#ifndef SR_PLAN_RECORDED_H
#define SR_PLAN_RECORDED_H

#include "runtime/plan/evaluation.h"

/* Returns the text of each `records` that holds for some link, in the order of the declarations. Where
   Score-P links nothing, the compiles stand in for the links. All phases must have run. */
sr_strings sr_recorded_list(const sr_evaluation *evaluation);

#endif
