/* One run of a user's command under an applied plan: what is checked before it, and what is said after it. */
#ifndef SR_MEASURE_MEASUREMENT_H
#define SR_MEASURE_MEASUREMENT_H

#include "runtime/measure/experiment.h"
#include "runtime/measure/programs.h"
#include "runtime/system/foreground.h"

/* Start one by setting the first group of fields, and then call the three functions in their order. */
typedef struct {
    const sr_run_plan *plan;
    sr_diagnostics *diagnostics;
    sr_command command; /* It gains the plan's variables, below any that it has. */
    sr_runnables
        chosen; /* Whose variables count. If there are none, it gains those that the command names. */

    sr_experiment experiment;
    sr_ending ending;
    sr_results results;
} sr_measurement;

/* Sets the variables. Reports and returns false if the command would hang, or has no place for its results.
 */
bool sr_measurement_prepare(sr_measurement *run);

/* Runs the command in the foreground, and looks for what it has left. */
void sr_measurement_run(sr_measurement *run);

/* Reports why there is no result, and the advice for each symptom that shows. Returns the command's status,
   but 1 if it has succeeded and left nothing. */
int sr_measurement_diagnose(const sr_measurement *run);

#endif
