/* What `find` says of the installations that it looked at. */
#ifndef SR_REPORT_CANDIDATES_H
#define SR_REPORT_CANDIDATES_H

#include "runtime/scorep/installation.h"

typedef struct {
    const sr_installation *installation;
    sr_strings present,
        absent;       /* The declared components, and the compilers that were asked about. Sorted. */
    sr_strings lacks; /* A line for each reason why it does not fit. */
} sr_candidate;

typedef SR_VECTOR(sr_candidate) sr_candidates;

/* The first that fits, or else the first of those that lack least. NULL if there are none. */
const sr_candidate *sr_candidates_best(sr_candidates candidates);

/* A table of what each lacks or, if nothing was `asked` for, of what each has. */
void sr_candidates_text(sr_buffer *out, sr_candidates candidates, bool asked);

void sr_candidates_json(sr_buffer *out, sr_candidates candidates);

/* The best one, in the variables that FindScoreP.cmake reads.
   Reports and returns false if a list would not keep its elements. */
bool sr_candidates_cmake(sr_buffer *out, sr_candidates candidates, sr_diagnostics *diagnostics);

#endif
