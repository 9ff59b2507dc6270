/* What a case has come to. Both its golden and its checks are held against this. */
#ifndef SR_GOLDEN_CASE_ANSWER_H
#define SR_GOLDEN_CASE_ANSWER_H

#include "runtime/session/session.h"

typedef struct {
    const char *folder; /* That of the case. */
    const sr_session *session;
    const sr_evaluation *evaluation;
    bool has_candidates; /* The case names installations to choose from. */
    /* The saved summary that was chosen, as the case's options name it, or else "none". */
    const char *chosen;
    sr_diagnostics messages; /* Those of the rules, and any errors that say why no installation fits. */
    const char *status;      /* The exit status of `run`, as a text. */
} sr_case_answer;

/* Evaluates an open session for the case in `folder`. Returns false if there is no answer, or if one of the
   case's installations is no readable saved summary. The session's diagnostics then say why. */
bool sr_case_answer_find(sr_session *session, const char *folder, sr_case_answer *answer);

/* Returns whether a message of the session is among the `messages` of its answer. */
bool sr_case_answer_owns(const sr_diagnostic *diagnostic);

#endif
