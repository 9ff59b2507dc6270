/* The phases of an evaluation, in the order in which evaluate.c runs them. Each has a file of its own, reads
   what the earlier ones left in the sr_evaluation, and calls no other phase. Private to runtime/plan. */
#ifndef SR_PLAN_PHASES_H
#define SR_PLAN_PHASES_H

#include "runtime/plan/runner.h"

/* split.c divides the compile groups into steps whose sources the rules cannot tell apart. */
void sr_phase_split_groups(sr_evaluation *evaluation);

/* This takes its place when an evaluation is repeated. It gives the evaluation the steps of the `earlier`
   one, with a step for each source of those that are marked `needs_split`. */
void sr_phase_split_marked_steps(sr_evaluation *evaluation, const sr_evaluation *earlier);

/* fact_rules.c works out what each target uses, which targets and sources are skipped, and so which steps
   Score-P runs. */
void sr_phase_run_fact_rules(sr_runner *runner);

/* step_votes.c lets the rules vote at each step, and keeps the votes of the highest rank in `chosen`. */
void sr_phase_cast_step_votes(sr_runner *runner);

/* flow_up.c adds to each link what the code under it needs, and settles the link's votes. */
void sr_phase_flow_up(sr_evaluation *evaluation);

/* flow_down.c gives each program's value of a `flows_down` option to the code under it. */
void sr_phase_flow_down(sr_evaluation *evaluation);

/* environment.c adds the winners of `setenv` to `chosen`, and lets them flow up. */
void sr_phase_choose_environment(sr_runner *runner);

/* late_rules.c does what depends on the winners: components, messages, `arg` rules and `adapt` rules. */
void sr_phase_run_late_rules(sr_runner *runner);

/* link_checks.c reports the links that cannot work with the code under them. */
void sr_phase_check_links(sr_evaluation *evaluation);

#endif
