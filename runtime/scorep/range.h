/* Versions as find_package asks for them: "8" or later, "8...9.2", and "8...<10". */
#ifndef SR_SCOREP_RANGE_H
#define SR_SCOREP_RANGE_H

#include "lang/support/diagnostics.h"

typedef struct {
    const char *lowest;
    const char *highest; /* NULL for no limit. */
    bool excludes_highest;
} sr_range;

/* Reports and returns false if `text` is no range, or an empty one. */
bool sr_range_parse(const char *text, sr_range *range, sr_diagnostics *diagnostics);

/* A suffix of the version, such as "-dev", is ignored. */
bool sr_range_holds(const sr_range *range, const char *version);

#endif
