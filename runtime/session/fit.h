/* Whether an installation can carry out the plan as adapted to it. */
#ifndef SR_SESSION_FIT_H
#define SR_SESSION_FIT_H

#include "runtime/session/session.h"

/* A component that the installation lacks, or a set of arguments that it refuses. */
typedef struct {

    const char *brief;   /* For a table: the component with any detail, or the refusal. */
    sr_diagnostic error; /* In full: the target, the rule and the way out. */
} sr_gap;

typedef struct {
    sr_evaluations evaluations;
    SR_VECTOR(sr_gap) gaps; /* It fits if there are none. */
    size_t errors;          /* Conflicts, `error` rules and refused values. */
    const char
        *breakage; /* A message if it refuses even no arguments. Its gaps then have only their `brief`. */
} sr_fit;

/* The prefixes of --scorep, or else those of the environment.
   Reports and returns false for one that does not exist. */
bool sr_fit_candidates(const sr_session *session, sr_strings *prefixes);

/* Evaluates each of the session's views in `arena`, for `installation` or, if that is NULL, for none.
   The texts of the gaps live in the session's arena. */
sr_fit sr_fit_try(sr_arena *arena, const sr_session *session, sr_installation *installation);

#endif
