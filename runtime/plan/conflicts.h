/* Reporting votes that cannot stand together. Private to runtime/plan. */
#ifndef SR_PLAN_CONFLICTS_H
#define SR_PLAN_CONFLICTS_H

#include "runtime/plan/evaluation.h"

/* Settles sorted votes that rules of equal rank gave for a step of the target, and reports each conflict. */
void sr_conflicts_settle_rules(sr_evaluation *evaluation, uint32_t target, sr_votes *votes);

/* Settles sorted votes that the programs over the target passed down to it, and reports each conflict. */
void sr_conflicts_settle_programs(sr_evaluation *evaluation, uint32_t target, sr_votes *votes);

/* Returns "--x from RULE" for a message about the target. If the rule fired for a target under it, that one
   is named too, with the link path to it. */
const char *sr_conflicts_describe_vote(sr_evaluation *evaluation, uint32_t target, const sr_vote *vote);

/* All of a conflict but the words of its message. */
typedef struct {
    uint32_t target;
    /* An error makes the winners arbitrary, and so ends the checks that rely on them. */
    sr_severity severity;
    const sr_vote *blamed; /* The message is given in the name of its rule. It may be NULL. */
    /* What it amounts to, without targets or places. Goldens store it, so it must stay. */
    const char *summary;
} sr_conflict;

/* Reports a conflict, unless its target has one with the same summary already. */
void sr_conflicts_report(sr_evaluation *evaluation, sr_conflict conflict, const char *format, ...)
    SR_PRINTF(3, 4);

#endif
