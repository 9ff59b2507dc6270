/* Whether one installation can carry out the plan, once the rules have adapted the plan to it. */
#ifndef SR_SESSION_FIT_H
#define SR_SESSION_FIT_H

#include "runtime/session/gap.h"
#include "runtime/session/session.h"

typedef struct {
    sr_evaluations evaluations; /* There is one for each of the session's views. */
    SR_VECTOR(sr_gap) gaps;     /* The installation fits if there are none. */
    /* This counts the errors of the plan itself: conflicts, `error` rules, and values that are refused. */
    size_t plan_errors;
} sr_fit;

/* Evaluates each of the session's views for the installation, and checks the plans against it. For NULL it
   evaluates them as Score-P's manual has it, and checks nothing. The evaluations live in the session's
   `evaluation_arena`, and the gaps in its main arena. */
sr_fit sr_fit_try(sr_session *session, sr_installation *installation);

#endif
