/* Telling people what a profile holds, and what has been decided from it. */
#ifndef SR_MEASURE_SCREEN_H
#define SR_MEASURE_SCREEN_H

#include "runtime/measure/tuning.h"

/* Writes the regions that took the most time, and the shares of computation, MPI, OpenMP and the like. */
void sr_screen_write_times(sr_buffer *out, sr_regions regions);

/* Writes a line that starts with `label`, counts the functions and names the first few. */
void sr_screen_write_functions(sr_buffer *out, const char *label, sr_regions functions);

/* Writes what is new in a tuning. */
void sr_screen_write_tuning(sr_buffer *out, const sr_tuning *tuning);

/* Returns an overhead in words, as "about 3%". */
const char *sr_screen_overhead(sr_arena *arena, double overhead);

#endif
