/* Which rules have fired in any golden case. */
#ifndef SR_GOLDEN_COVERAGE_H
#define SR_GOLDEN_COVERAGE_H

#include "runtime/session/session.h"

typedef struct {
    bool includes_shipped; /* The shipped rules count too, and not only the user's. */
    sr_map rules;          /* It has one entry for each rule that any case has compiled. */
} sr_coverage;

/* Adds the rules of a session that has its plan. `arena` must last as long as the coverage. */
void sr_coverage_record(sr_arena *arena, sr_coverage *coverage, const sr_session *session);

/* Returns a description of each rule that has fired in none of the recorded sessions. */
sr_strings sr_coverage_unfired(sr_arena *arena, const sr_coverage *coverage);

#endif
