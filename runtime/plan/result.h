/* The result of an evaluation: its plan and its messages, without the reasons for them. */
#ifndef SR_PLAN_RESULT_H
#define SR_PLAN_RESULT_H

#include "runtime/plan/evaluation.h"

/* Returns a copy of the messages in an order that does not depend on the order in which they were given:
   errors first, and then by text, target and rule. */
sr_diagnostics sr_result_sort_messages(sr_arena *arena, const sr_diagnostics *diagnostics);

/* Whether two finished evaluations have the same plan and the same messages. */
bool sr_result_is_same(const sr_evaluation *left, const sr_evaluation *right);

#endif
