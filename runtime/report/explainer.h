/* The state of one explanation, and the phrases about votes that all its parts use. Private to
   runtime/report. */
#ifndef SR_REPORT_EXPLAINER_H
#define SR_REPORT_EXPLAINER_H

#include "runtime/plan/runner.h"
#include "runtime/report/inventory.h"

typedef struct {
    sr_arena *arena;
    sr_evaluation *evaluation;
    const sr_program *program;
    sr_runner *runner;
    sr_strings set_variables;  /* The variables that the project sets, to suggest in place of an unset one. */
    sr_indexes *rules_of_fact; /* By fact: the rules that can say it. */
    sr_map explained_facts; /* The facts whose rules have been shown, as keys. Clear it to show them again. */
    sr_map paragraphs;      /* It maps each paragraph to an sr_map, with its steps' names as keys. */
    size_t path_count;      /* How many link paths have been searched for. */
    sr_missed_kinds missed; /* What the rules that did not fire have looked for. */
} sr_explainer;

/* Starts an explanation of a finished evaluation. All its memory is in `arena`. */
sr_explainer sr_explainer_open(sr_arena *arena, sr_evaluation *evaluation);

/* Keeps a paragraph about a step, to be written at the end. Steps that have the same paragraph share it. */
void sr_explainer_keep(sr_explainer *explainer, const sr_step_state *step, const sr_buffer *paragraph);

/* Returns the steps to explain: all of the target's, or only that of the source that was asked about. */
sr_step_states sr_explainer_steps(const sr_explainer *explainer, uint32_t target);

/* Returns the names of some steps, which are the keys of the map, as a list for a person. */
const char *sr_explainer_describe_steps(sr_explainer *explainer, const sr_map *names);

/* Writes the paragraphs and ends the explanation. The explained steps have `name_count` different names, and
   a paragraph that does not hold for all of those lists its own. */
void sr_explainer_close(sr_explainer *explainer, sr_buffer *out, size_t name_count);

/* Runs the rule for the step again, and adds its votes to `votes`. Returns whether it fired. */
bool sr_explainer_collect_votes(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule,
                                sr_votes *votes);

/* Runs the rule's condition for the step again, and returns each test that ran. */
sr_trace sr_explainer_trace(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule);

/* Counts one search for a link path, and returns whether it may be made. Each costs a pass over the whole
   graph, so an explanation makes only so many. */
bool sr_explainer_may_search(sr_explainer *explainer);

/* Returns the link path between two targets, as "app -> core -> zlib", or NULL if there is none.
   When no more searches may be made, it only names the two ends. */
const char *sr_explainer_describe_path(sr_explainer *explainer, uint32_t from, uint32_t to);

/* Returns the vote's rule as "id (file:line)", followed by how the vote came to the step if it fired
   elsewhere. */
const char *sr_explainer_describe_origin(sr_explainer *explainer, const sr_step_state *step,
                                         const sr_vote *vote);

/* Returns why `loser` did not stand, as a clause such as "it is weaker".
   `winner` is the step's vote for the same key, or NULL if it has none. */
const char *sr_explainer_describe_loss(sr_explainer *explainer, const sr_vote *loser, const sr_vote *winner);

#endif
