/* From profiles to the files that make the next run leaner. */
#ifndef SR_MEASURE_TUNING_H
#define SR_MEASURE_TUNING_H

#include "runtime/measure/overhead.h"
#include "runtime/measure/programs.h"

/* A profile that has been read and judged. */
typedef struct {
    const char *path;
    sr_score score;
    double cpu_seconds; /* What its run has used on this machine, or 0 if that is not known. */
    sr_overhead overhead;
} sr_profile;

typedef SR_VECTOR(sr_profile) sr_profiles;

/* What has been decided. */
typedef struct {
    const char *filter_path, *rules_path;
    sr_regions filtered;      /* Those that are new in the filter. */
    sr_strings remarks;       /* A sentence for each type of region that is no longer recorded. */
    uint64_t mebibytes;       /* What each process should have for a trace. */
    bool trace_is_too_big;    /* That is the most that Score-P can use, and not enough. */
    bool memory_is_overruled; /* The caller sets this if the plan gives some program another amount. */
    bool had_files;           /* The folder had one of the two files already. */
    bool was_carried_over;    /* It had neither, and they have started from those of another folder. */
    bool has_returned; /* The caller sets this if it has brought files that were there back into a plan. */
} sr_tuning;

/* Reads and judges the profiles at these paths. `cpu_seconds` is for all of them together, and may be 0.
 * Reports and returns false on failure. */
bool sr_profiles_read(const char *scorep_program, sr_strings paths, double cpu_seconds, sr_profiles *profiles,
                      sr_diagnostics *diagnostics);

/* Returns the profile with the most time. There must be one. */
const sr_profile *sr_profiles_longest(sr_profiles profiles);

/* Brings the files of tuned_files.h in `folder` up to date, and makes what is missing. If it has
   neither, they start from those in the folder `earlier`, unless that is NULL: a profile does not show what
   its run has left out. Reports and returns false on failure. */
bool sr_tuning_decide(const char *scorep_program, sr_profiles profiles, const char *earlier,
                      const char *folder, sr_tuning *tuning, sr_diagnostics *diagnostics);

/* Returns whether the next run will record less. */
bool sr_tuning_reduces(const sr_tuning *tuning);

/* Returns what sr_tuned_filter_regions does for the filter in `folder`. */
sr_regions sr_tuning_all_filtered(sr_arena *arena, const char *folder);

typedef enum { SR_FILTER_UNUSED, SR_FILTER_AT_RUN_TIME, SR_FILTER_AT_COMPILE_TIME } sr_filter_use;

/* Returns how the plan uses the filter in `folder`. At compile time it leaves no trace of its functions. */
sr_filter_use sr_tuning_filter_use(sr_arena *arena, const sr_run_plan *plan, const char *folder);

#endif
