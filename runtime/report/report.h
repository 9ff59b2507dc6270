/* A plan and its messages, for people and for programs.
   Text for people is not yet made safe for a terminal. */
#ifndef SR_REPORT_REPORT_H
#define SR_REPORT_REPORT_H

#include "runtime/eval/evaluate.h"

/* Grouped for a person. */
void sr_report_text(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep);

void sr_report_json(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                    const sr_diagnostics *diagnostics);

/* The plan as CMake code. Reports and returns false if a list in it would not keep its elements. */
bool sr_report_cmake(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                     sr_diagnostics *diagnostics);

/* One line of CMake code that sets a list. Reports and returns false if CMake would read other elements. */
bool sr_report_cmake_list(sr_buffer *out, const char *name, sr_strings values, sr_diagnostics *diagnostics);

/* The link arguments of the one selected target. Reports and returns false if there is no such target. */
bool sr_report_flags(sr_buffer *out, const sr_evaluation *evaluation, sr_diagnostics *diagnostics);

/* Each message once, with its source line and the targets that it is about. Safe for a terminal. */
void sr_report_messages(sr_buffer *out, const sr_diagnostics *diagnostics, bool coloured);

/* Where each of a built target's arguments comes from. */
void sr_report_explain(sr_buffer *out, sr_evaluation *evaluation, uint32_t target);

/* Why the target lacks an argument, or why a rule did not fire for it.
   Reports and returns false if `subject` is neither. */
bool sr_report_why_not(sr_buffer *out, sr_evaluation *evaluation, uint32_t target, const char *subject,
                       sr_diagnostics *diagnostics);

/* "a, b, c and 4 more". */
const char *sr_report_some(sr_arena *arena, sr_strings names, size_t most);

#endif
