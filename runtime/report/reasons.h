/* Why a rule fired or did not, from a traced run of it. Private to runtime/report. */
#ifndef SR_REPORT_REASONS_H
#define SR_REPORT_REASONS_H

#include "runtime/eval/vm.h"

typedef struct {
    sr_arena *arena;
    sr_evaluation *evaluation;
    const sr_program *program;
    sr_vm vm;
    sr_strings variables;   /* Names to suggest for an unset one. */
    sr_map blocks;          /* From a paragraph to the sr_strings of the steps that it holds for. */
    sr_map traced_facts;    /* Those already followed to their rule. Clear it for each step. */
    sr_indexes *fact_rules; /* By fact: the rules that can say it. */
    size_t path_count;      /* How many link paths have been searched for. */
} sr_explainer;

sr_explainer sr_explainer_open(sr_arena *arena, sr_evaluation *evaluation);

/* Keeps a paragraph about a step. Steps with the same one share it. */
void sr_explainer_keep(sr_explainer *explainer, const sr_step_state *step, const sr_buffer *paragraph);

/* Writes the paragraphs, naming the steps of those that do not hold for all `step_count`. */
void sr_explainer_close(sr_explainer *explainer, sr_buffer *out, size_t step_count);

/* Runs the rule, and leaves what it gave in the VM's effects. */
bool sr_explainer_run(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule);

/* Whether the rule has an instruction that `accepts` takes. */
typedef bool sr_instruction_filter(const sr_program *program, sr_instruction instruction, const void *wanted);
bool sr_rule_can(const sr_program *program, const sr_rule *rule, sr_instruction_filter *accepts,
                 const void *wanted);

/* Writes the tests that decided the rule for the step, with the values read and the link paths. */
void sr_explainer_reasons(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                          const sr_rule *rule, int indent);

/* "its rule (file:line)", and how the vote came to the step if it fired elsewhere. */
const char *sr_explainer_origin(sr_explainer *explainer, const sr_step_state *step, const sr_vote *vote);

/* Why `loser` did not stand, where the step has `winner` for its option. */
const char *sr_explainer_defeat(sr_explainer *explainer, const sr_vote *loser, const sr_vote *winner);

/* Writes why Score-P does not compile the target, if that is so. */
void sr_explainer_absence(sr_explainer *explainer, sr_buffer *out, uint32_t target);

#endif
