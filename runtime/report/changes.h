/* The text of `diff`: how the answers for some inputs change, with each change shown once. It is not yet made
   safe for a terminal. */
#ifndef SR_REPORT_CHANGES_H
#define SR_REPORT_CHANGES_H

#include "runtime/report/digest.h"

/* Start one by setting the arena. */
typedef struct {
    sr_arena *arena;
    size_t input_count, changed_input_count;
    sr_map by_heading; /* It is private. */
} sr_changes;

/* Adds what differs between two digests of one input. They need not outlast the call. */
void sr_changes_add(sr_changes *changes, const char *input, const sr_digest *before, const sr_digest *after);

/* Writes each change with its rule and the targets that it reaches, and then the totals. */
void sr_changes_write(sr_buffer *out, const sr_changes *changes);

#endif
