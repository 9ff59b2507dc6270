/* Ranges of versions, written as for find_package. "8" means 8 or later, "8...9.2" includes its end, and
   "8...<10" does not. */
#ifndef SR_SCOREP_RANGE_H
#define SR_SCOREP_RANGE_H

#include "lang/support/diagnostics.h"

typedef struct {
    const char *lowest;
    const char *highest; /* It is NULL if there is no upper limit. */
    bool excludes_highest;
} sr_range;

/* Reads `text` into `range`. If it is no range, or an empty one, reports that and returns false. */
bool sr_range_parse(const char *text, sr_range *range, sr_diagnostics *diagnostics);

/* Returns whether the version is in the range. A suffix of the version, such as "-dev", is ignored. */
bool sr_range_holds(const sr_range *range, const char *version);

#endif
