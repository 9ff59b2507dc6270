/* What `find` says of the installations that it looked at. */
#ifndef SR_REPORT_CANDIDATES_H
#define SR_REPORT_CANDIDATES_H

#include "runtime/plan/avoidance.h"
#include "runtime/scorep/installation.h"

/* One installation, and how it compares with what was asked for. */
typedef struct {
    const sr_installation *installation;
    /* Of the declared components and those that were asked about, the ones it has. Sorted. */
    sr_strings present;
    sr_strings absent;        /* The others of those, also sorted. */
    sr_strings lacks;         /* A line for each reason why it does not fit. It fits if there are none. */
    sr_avoidances avoidances; /* What the rules hold against it, for the build that was named. */
} sr_candidate;

typedef SR_VECTOR(sr_candidate) sr_candidates;

/* Returns the first of those that lack least and, among them, are avoided least. Returns NULL if there are
   none. */
const sr_candidate *sr_candidates_best(sr_candidates candidates);

/* Writes a table of what each lacks or, if nothing was `asked` for, of what each has. */
void sr_candidates_write_text(sr_buffer *out, sr_candidates candidates, bool asked);

/* Writes all of them as JSON. It is laid out by hand, for the reasons that plan_json.c gives. */
void sr_candidates_write_json(sr_buffer *out, sr_candidates candidates);

/* Writes the best one in the variables that FindScoreP.cmake reads.
   Reports and returns false if it is a saved summary, or if a list would not keep its elements. */
bool sr_candidates_write_cmake(sr_buffer *out, sr_candidates candidates, sr_diagnostics *diagnostics);

#endif
