/* The variables of a run. */
#ifndef SR_MEASURE_ENVIRONMENT_H
#define SR_MEASURE_ENVIRONMENT_H

#include "runtime/measure/programs.h"

/* Returns "NAME=VALUE" for each variable that the plan has for a run of `chosen`, sorted. If none are chosen,
   that may be any of its programs. The modules count too, as nothing shows which program loads them.

   A value that our own environment has takes the place of the plan's, with a note. Only the loader's lists of
   libraries get both. */
sr_strings sr_environment_for_run(const sr_run_plan *plan, sr_runnables chosen, sr_diagnostics *diagnostics);

/* Warns of each variable that had another value in the plan `before`, and that has `value` in the plan
 * `after`. */
void sr_environment_warn_of_replaced(const sr_run_plan *before, const sr_run_plan *after, const char *value,
                                     sr_diagnostics *diagnostics);

#endif
