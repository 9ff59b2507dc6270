/* The text of `eval`: the targets for which a condition holds. It is not yet made safe for a terminal. */
#ifndef SR_REPORT_MATCHES_H
#define SR_REPORT_MATCHES_H

#include "runtime/plan/evaluation.h"

/* Writes each target for some step of which the rule's condition holds, with the tests that made it so.
   It leaves out the targets that --target does. Returns how many it has written. It warns if others were left
   out with an unknown test. */
size_t sr_matches_write(sr_buffer *out, sr_evaluation *evaluation, const sr_rule *rule,
                        sr_diagnostics *diagnostics);

#endif
