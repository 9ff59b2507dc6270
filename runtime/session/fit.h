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
    bool has_unsafe_value;    /* One of those errors is a value that Score-P must never see. */
    sr_avoidances avoidances; /* Those of all the evaluations. */
} sr_fit;

/* Returns the model's compilers in the form that sr_installation_lacks takes. */
sr_known_compilers sr_fit_compilers_of(sr_arena *arena, const sr_model *model);

/* Evaluates each of the session's views for the installation, and checks that it has the components that the
   plans need. For NULL it evaluates them as Score-P's manual has it, and checks nothing. The evaluations live
   in the session's `evaluation_arena`, and all else in its main arena. */
sr_fit sr_fit_evaluate(sr_session *session, sr_installation *installation);

/* Completes a fit whose evaluations are still there, with a gap for each reason that `scorep --dry-run` has
   to refuse arguments. Each dry run starts a program, so none is made if the fit has a gap already. */
void sr_fit_check_arguments(sr_session *session, sr_installation *installation, sr_fit *fit);

#endif
