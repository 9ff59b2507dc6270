/* The steps of a planned target as lines for a person, which `run` and `explain` share. Private to
   runtime/report. */
#ifndef SR_REPORT_STEP_LINES_H
#define SR_REPORT_STEP_LINES_H

#include "runtime/plan/plan.h"

/* A way to put the arguments of a step, of which there may be none, on one line. */
typedef const char *sr_arguments_describer(sr_arena *arena, const sr_planned_step *step);

/* Writes a line with the name and the arguments of each step. Under it stand the step's flags and variables,
   and its sources if it shares its language. Skipped sources come between the compiles and the link. */
void sr_step_lines_write(sr_buffer *out, const sr_planned_target *target, sr_arguments_describer *describe);

#endif
