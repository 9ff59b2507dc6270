/* What a target does link or have. It is shown below tests that looked for something else, since the reason
   is often just another spelling. Private to runtime/report. */
#ifndef SR_REPORT_INVENTORY_H
#define SR_REPORT_INVENTORY_H

#include "runtime/plan/evaluation.h"

/* The kinds of things that tests have looked for in vain. A zeroed one has none. */
typedef struct {
    bool targets, libraries, flags, facts, arguments;
} sr_missed_kinds;

/* Adds the kinds that the trace's tests needed and did not find. */
void sr_inventory_note_misses(const sr_program *program, sr_trace trace, sr_missed_kinds *missed);

/* Writes a line for each missed kind, with what the target has of it. `steps` are those being explained. */
void sr_inventory_write(sr_buffer *out, const sr_evaluation *evaluation, uint32_t target,
                        sr_step_states steps, sr_missed_kinds missed);

#endif
