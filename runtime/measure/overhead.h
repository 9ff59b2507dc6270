/* Estimating what a measurement has cost, and deciding what to leave out of the next one. */
#ifndef SR_MEASURE_OVERHEAD_H
#define SR_MEASURE_OVERHEAD_H

#include "runtime/measure/score.h"

/* An overhead is the time that measuring adds, as a share of the plain run's time. Up to this one, it is not
   worth another run. */
#define SR_LITTLE_OVERHEAD 0.05

typedef struct {
    double overhead;      /* That of the profiled run. */
    sr_regions to_filter; /* The most visited comes first. */
    /* The types of region that no filter can remove, and whose short visits cost more than a little. */
    sr_strings costly_types;
} sr_overhead;

/* Returns whether the region is a function of the program, or a part of one that was marked by hand. */
bool sr_region_is_own_code(const sr_region *region);

/* `cpu_seconds` is what the run has used on this machine, or 0 if that is not known. */
sr_overhead sr_overhead_judge(sr_arena *arena, sr_regions regions, double cpu_seconds);

/* Returns the overhead of a run in which the `filtered` functions, which its profile lacks, were left out
   only at run time. */
double sr_overhead_with_hooks(sr_regions regions, double cpu_seconds, sr_regions filtered);

#endif
