/* What `scorep-score` says of a profile. It is our only way to look into one. */
#ifndef SR_MEASURE_SCORE_H
#define SR_MEASURE_SCORE_H

#include <stdint.h>

#include "lang/support/diagnostics.h"

/* A function or another part of a program. Its figures are sums over all threads and processes. */
typedef struct {
    const char *type; /* scorep-score's word for its kind, such as "USR" or "MPI". */
    const char *name;
    const char *symbol; /* Its mangled name, which is the one that a filter can match exactly. */
    uint64_t visits;
    double seconds; /* The time in the region itself, without that in the regions which it calls. */
} sr_region;

typedef SR_VECTOR(sr_region) sr_regions;

typedef struct {
    sr_regions regions;
    uint64_t trace_bytes; /* The memory that each process needs to hold a whole trace. */
} sr_score;

/* Returns the time in all the regions. */
double sr_regions_seconds(sr_regions regions);

/* Reads what `scorep-score -r` prints, or without regions what `scorep-score` does. Each region's symbol is
   its name. Returns false if the text is neither. */
bool sr_score_parse(sr_arena *arena, const char *text, sr_score *score);

/* Gives the regions their symbols, from what `scorep-score -r -m` prints for the same profile. Returns false
   if that does not list the same regions. */
bool sr_score_add_symbols(sr_arena *arena, const char *text, sr_score *score);

/* These run the scorep-score that lies beside `scorep_program`. They report and return false on failure. */

/* Gets the regions of the profile with their symbols. */
bool sr_score_read(const char *scorep_program, const char *profile, sr_score *score,
                   sr_diagnostics *diagnostics);

/* Gets the memory that a trace of the same run needs under a filter. */
bool sr_score_trace_bytes(const char *scorep_program, const char *profile, const char *filter,
                          uint64_t *bytes, sr_diagnostics *diagnostics);

#endif
