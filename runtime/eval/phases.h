/* The phases of an evaluation, in their order, and what they share. Private to runtime/eval. */
#ifndef SR_EVAL_PHASES_H
#define SR_EVAL_PHASES_H

#include "runtime/eval/vm.h"

/* facts.c, phase 1: what each target uses, and which are skipped. */
void sr_facts_establish(sr_vm *vm);
bool sr_facts_hold_above(sr_evaluation *evaluation, uint32_t fact, uint32_t target);

/* flow.c and flow_down.c, phase 3. */
void sr_flow_up(sr_evaluation *evaluation);
void sr_flow_down(sr_evaluation *evaluation, const sr_option *option);

/* finish.c, phases 4 and 5: components, messages, `adapt`, and the plan. */
void sr_finish_plan(sr_vm *vm);

/* agree.c: reports links that cannot work with the code under them. */
void sr_agree_check(sr_evaluation *evaluation);

/* evaluate.c: the target's link if Score-P runs it, or NULL. */
sr_step_state *sr_evaluation_link(const sr_evaluation *evaluation, uint32_t target);

/* evaluate.c: marks, by index, the options for which some step has a vote, before or after `adapt`. */
const bool *sr_evaluation_voted_options(sr_arena *arena, const sr_evaluation *evaluation, bool adapted);

/* flow.c: carries votes along the link graph in one pass. */
typedef struct {
    sr_arena *arena;
    const sr_evaluation *evaluation;
    sr_ranking ranking;
    struct sr_flow_cycle *cycles; /* By cycle of the graph. */
    size_t offer_count;
} sr_flow;

sr_flow sr_flow_begin(sr_arena *arena, const sr_evaluation *evaluation, sr_ranking ranking);
void sr_flow_offer(sr_flow *flow, uint32_t target, sr_vote vote);
void sr_flow_spread(sr_flow *flow, bool upward);

/* The sorted votes that arrived. After an upward spread, only a target that Score-P links may be asked. */
sr_votes sr_flow_at(const sr_flow *flow, uint32_t target);

/* flow.c: marks the targets that hold code which is compiled with the switch on, before or after `adapt`. */
const bool *sr_flow_changed_code(sr_arena *arena, const sr_evaluation *evaluation, const sr_option *option,
                                 bool adapted);

/* conflict.c: the words for votes that cannot stand together. A context is an sr_contest. */
typedef struct {
    sr_evaluation *evaluation;
    uint32_t target;
} sr_contest;

sr_conflict_handler sr_conflict_of_rules, sr_conflict_of_programs;

/* "--x from RULE", with the link path if the rule fired for another target than the contest's. */
const char *sr_conflict_describe(const sr_contest *contest, const sr_vote *vote);

/* Reports once for each target and gist, in the name of the rule of `blamed` if that is not NULL. */
void sr_conflict_report(const sr_contest *contest, const sr_vote *blamed, sr_severity severity,
                        const char *gist, const char *format, ...) SR_PRINTF(5, 6);

#endif
