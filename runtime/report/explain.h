/* The text of `explain`. It is not yet made safe for a terminal.

   An evaluation keeps only the winning votes, each with its rule and its step. The rest, such as the values
   that were read and the rules that lost, is found by running rules again for the one target that is asked
   about. */
#ifndef SR_REPORT_EXPLAIN_H
#define SR_REPORT_EXPLAIN_H

#include "runtime/plan/evaluation.h"

/* Writes where each setting of a built target comes from. */
void sr_explain_target(sr_buffer *out, sr_evaluation *evaluation, uint32_t target);

/* Writes why the target lacks an argument, a variable, a fact or a component, or why a rule did not fire for
   it, and then what the target has instead. Reports and returns false if `subject` names none of these. */
bool sr_explain_why_not(sr_buffer *out, sr_evaluation *evaluation, uint32_t target, const char *subject,
                        sr_diagnostics *diagnostics);

#endif
