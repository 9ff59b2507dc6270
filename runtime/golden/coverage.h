/* What the golden cases have shown of the rules: which have fired, which have won, and which parts of their
   conditions have decided, as parts.h defines that. */
#ifndef SR_GOLDEN_COVERAGE_H
#define SR_GOLDEN_COVERAGE_H

#include "runtime/session/session.h"

/* Start one by setting the first two fields. */
typedef struct {
    sr_arena *arena;
    bool includes_shipped; /* The shipped rules count too, and not only the user's. */

    /* These have an entry for each rule and each part that any case has compiled. They are private. */
    sr_map rules, parts;
} sr_coverage;

/* What the cases have left out. Each list has a description of each rule or part. */
typedef struct {
    sr_strings never_fired;
    sr_strings never_won;     /* These rules have fired, but none of their settings has ever stood. */
    sr_strings never_decided; /* The parts of rules that never fired are not among these. */
    size_t rule_count, part_count, deciding_part_count;
} sr_coverage_gaps;

/* Adds what one of a session's evaluations shows. `coverage` is an sr_coverage, so that this can be the
   session's `observe`. */
void sr_coverage_record(void *coverage, const sr_session *session, sr_evaluation *evaluation);

sr_coverage_gaps sr_coverage_find_gaps(const sr_coverage *coverage);

#endif
