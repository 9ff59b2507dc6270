/* Why a rule fired or did not, from a traced run of it. Private to runtime/report. */
#ifndef SR_REPORT_REASONS_H
#define SR_REPORT_REASONS_H

#include "runtime/report/explainer.h"

/* Writes a line, `indent` columns in, for each test that decided the rule for the step.
   Under a test of a fact, it writes the rule that said the fact, with the reasons for that in turn. */
void sr_reasons_write(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step, const sr_rule *rule,
                      int indent);

/* Writes why Score-P does not compile the target or some of its sources, if that is so. */
void sr_reasons_write_if_skipped(sr_explainer *explainer, sr_buffer *out, uint32_t target);

/* Writes why the target counts as linking the project's modules, if it does. */
void sr_reasons_write_if_loader(sr_explainer *explainer, sr_buffer *out, uint32_t target);

#endif
