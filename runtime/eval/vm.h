/* The machine that runs verified bytecode for one step at a time. */
#ifndef SR_EVAL_VM_H
#define SR_EVAL_VM_H

#include "runtime/eval/evaluate.h"

/* What an output instruction gave. */
typedef struct {
    uint32_t address;
    sr_opcode opcode; /* GIVE, REQUIRE, ESTABLISH or SAY. */
    uint32_t operand;
    const char *text; /* Of REQUIRE and SAY. It lasts until the next step is entered. */
    sr_vote vote;     /* Of GIVE. */
} sr_effect;

typedef struct {
    const char *name, *value;
    bool is_variable;
    uint32_t holder; /* The target whose directory gave the variable, or SR_NO_VERTEX. */
} sr_reading;

typedef SR_VECTOR(sr_reading) sr_readings;

/* A test that ran. It spoke for the rule if `result` differs from `negated`. */
typedef struct {
    uint32_t address;
    bool result, negated;
    sr_readings readings;
} sr_traced_test;

typedef struct {
    sr_arena *arena;
    SR_VECTOR(sr_traced_test) tests;
    sr_readings pending;
    bool skips_outputs; /* The run ends at the first output, when the condition is known to hold. */
} sr_trace;

typedef struct {
    sr_evaluation *evaluation;
    const sr_program *program;
    const sr_step_state *step;
    const sr_rule *rule;
    SR_VECTOR(sr_effect) effects; /* Of the last rule. */
    const sr_vote *tested;        /* The first argument that an `arg` of the last rule found. */
    sr_trace *trace;              /* If set, every test is recorded. */
    sr_arena scratch;             /* Texts that are built for the current step. */
    struct sr_comparison_memo *comparisons;
    struct sr_let_memo *lets;
    uint64_t epoch;     /* Results of `let` from an earlier one are stale. */
    sr_map regexes;     /* From an expression to its sr_regex. */
    size_t regex_parts; /* The total size of those. */
    bool varies;        /* The running rule has read something that differs between targets. */
    bool *dormant;      /* By kind of step, then rule: it was false without that, and so always is. */
} sr_vm;

sr_vm sr_vm_open(sr_evaluation *evaluation);
void sr_vm_close(sr_vm *vm);

/* Moves to a step.
   Entering the same one again forgets the `let` results, as is needed when a fact has changed. */
void sr_vm_enter(sr_vm *vm, const sr_step_state *step);

/* Returns whether the rule fired. */
bool sr_vm_run(sr_vm *vm, const sr_rule *rule);

#endif
