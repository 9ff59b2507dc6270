/* Running rules for the steps of an evaluation. The runner is the host of the VM: it answers the VM's
   questions from the model's view, the facts and the votes. A new condition gets its answer in runner.c. */
#ifndef SR_PLAN_RUNNER_H
#define SR_PLAN_RUNNER_H

#include "runtime/plan/evaluation.h"

typedef enum {
    SR_RUN_TO_EVALUATE, /* Bad values are reported, and the rules that fire are marked in the evaluation. */
    SR_RUN_TO_EXPLAIN   /* The evaluation gets no messages or marks. */
} sr_run_purpose;

typedef struct {
    sr_evaluation *evaluation;
    sr_run_purpose purpose;
    sr_vm *vm;
    const sr_step_state *step; /* The step that rules now run for. */
    const sr_rule *rule;       /* The rule that sr_runner_run is running, or NULL. */
    const bool *set_keys;      /* By key: some step has a vote for it. It is NULL while votes may change. */
} sr_runner;

/* Makes a runner in `arena`, which must last as long as the votes that it gives. */
sr_runner *sr_runner_create(sr_arena *arena, sr_evaluation *evaluation, sr_run_purpose purpose);
void sr_runner_destroy(sr_runner *runner);

/* Says that no step's chosen options will change any more. That spares running the rules which test an option
 * that no step has. */
void sr_runner_take_votes_as_final(sr_runner *runner);

/* Makes rules run for this step of the evaluation from now on. Call it again if the step's facts change. */
void sr_runner_begin_step(sr_runner *runner, const sr_step_state *step);

/* Runs a rule for the current step. Returns NULL if it does not fire. The result lasts until the next run. */
const sr_firing *sr_runner_run(sr_runner *runner, const sr_rule *rule);

/* A pass over some rules for the current step. Start one as `sr_rule_pass pass = {.rules = indexes};`. */
typedef struct {
    sr_indexes rules; /* They index the program's rules. */
    size_t position;
} sr_rule_pass;

/* Runs the rules of the pass until the next one fires, and returns that as sr_runner_run does. Returns NULL
 * once all have run. */
const sr_firing *sr_runner_next_firing(sr_runner *runner, sr_rule_pass *pass);

/* Adds to `votes` one vote of the current step for each setting of the firing. */
void sr_runner_add_votes(const sr_runner *runner, const sr_firing *firing, sr_arena *arena, sr_votes *votes);

#endif
