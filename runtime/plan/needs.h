/* Bringing what compiled code needs to the links over it. Private to runtime/plan. */
#ifndef SR_PLAN_NEEDS_H
#define SR_PLAN_NEEDS_H

#include "runtime/plan/evaluation.h"

/* Carries up those chosen votes of the measured targets that ask for something and whose key `flows`. At each
   link that Score-P runs, they compete with its own votes, and the winners become its chosen ones. */
void sr_needs_carry_up(sr_evaluation *evaluation, bool (*flows)(const sr_key *key));

#endif
