/* Carrying votes along the link graph. Private to runtime/plan.

   Create a flow, offer votes at some targets, spread them once, and then ask what arrived at other
   targets. */
#ifndef SR_PLAN_FLOW_H
#define SR_PLAN_FLOW_H

#include "runtime/plan/evaluation.h"

typedef enum {
    SR_FLOW_UP,  /* Votes go from a target to all that link it. */
    SR_FLOW_DOWN /* Votes go from a target to all that it links. */
} sr_flow_direction;

typedef struct sr_flow sr_flow;

/* Makes an empty flow, all of which lives in `arena`. `ranking` says whether outranked votes go on. */
sr_flow *sr_flow_create(sr_arena *arena, const sr_evaluation *evaluation, sr_flow_direction direction,
                        sr_ranking ranking);

/* Lets a vote start from a target. */
void sr_flow_offer(sr_flow *flow, uint32_t target, sr_vote vote);

/* Carries each offered vote as far as it goes. */
void sr_flow_spread(sr_flow *flow);

/* Returns the sorted votes that were offered at the target or arrived there. Of several for one setting, that
   of the target itself is kept, or else the first in depth-first order. In a flow that goes up, only a target
   that Score-P links may be asked. */
sr_votes sr_flow_arrivals(const sr_flow *flow, uint32_t target);

#endif
