/* What the `avoid` outputs of one evaluation hold against its installation. Plain data. */
#ifndef SR_PLAN_AVOIDANCE_H
#define SR_PLAN_AVOIDANCE_H

#include "lang/bytecode/program.h"

typedef struct {
    const sr_span *place; /* Where the `avoid` is written, which tells it from all others. */
    const sr_rule *rule;
    sr_strength strength;
    const char *reason; /* It is the text at the first step where the rule fired. */
    const char *target; /* It is the target of that step. */
} sr_avoidance;

/* Each `avoid` is in the list once, however many steps it holds for. */
typedef SR_VECTOR(sr_avoidance) sr_avoidances;

/* Adds the avoidance with a copy of its reason, unless the list has one from the same place. */
void sr_avoidances_add(sr_arena *arena, sr_avoidances *list, sr_avoidance avoidance);

/* Returns whether less speaks against an installation with `left` than against one with `right`. The one with
   fewer `force` reasons is better, then that with fewer plain ones, and then that with fewer `weak` ones. */
bool sr_avoidances_are_lighter(sr_avoidances left, sr_avoidances right);

/* Returns the reason with its source, as in "it is kept for GPU codes [site.gpu; app]". */
const char *sr_avoidance_describe(sr_arena *arena, const sr_avoidance *avoidance);

#endif
