/* One traced test as a line of an explanation. Private to runtime/report. */
#ifndef SR_REPORT_CONDITION_TEXT_H
#define SR_REPORT_CONDITION_TEXT_H

#include "runtime/report/explainer.h"

/* Returns the test as it was written, with its result if that is false, and with the values that it read or
   the link path that it found: `link MPI::*: app -> core -> MPI::MPI_C`. The test must have run for this
   step. */
const char *sr_condition_text_describe(sr_explainer *explainer, const sr_step_state *step,
                                       const sr_traced_test *test);

#endif
