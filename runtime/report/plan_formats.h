/* A plan in each of the formats of `run`. Each format has a file of its own. Scripts rely on all but
   the text. */
#ifndef SR_REPORT_PLAN_FORMATS_H
#define SR_REPORT_PLAN_FORMATS_H

#include "runtime/plan/evaluation.h"

/* Writes the plan for a person, with the targets grouped by their arguments.
   The text is not yet made safe for a terminal. */
void sr_plan_write_text(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep);

/* Writes the plan and the messages as JSON. */
void sr_plan_write_json(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                        const sr_diagnostics *diagnostics);

/* Writes the plan as CMake code. Reports and returns false if a list in it would not keep its elements. */
bool sr_plan_write_cmake(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                         sr_diagnostics *diagnostics);

/* Writes the link arguments of the one selected target as a line for Score-P's wrapper compilers.
   Reports and returns false if there is no such target, or if an argument cannot get through them. */
bool sr_plan_write_flags(sr_buffer *out, const sr_evaluation *evaluation, sr_diagnostics *diagnostics);

#endif
