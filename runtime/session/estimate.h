/* Judging many installations with few evaluations.

   The rules see only an installation's version, components and paths. Most installations of a catalogue
   differ only in their compilers and their paths, and most rules do not care what those paths are. The rules
   then give such installations the same plan, and only its components have to be held against each. */
#ifndef SR_SESSION_ESTIMATE_H
#define SR_SESSION_ESTIMATE_H

#include "runtime/session/fit.h"

/* What earlier evaluations have shown. A zeroed one knows nothing. */
typedef struct {
    sr_map outlines; /* Only estimate.c looks inside. */
} sr_estimates;

/* Keeps what a fit that has just been evaluated tells of other installations, if it tells anything. */
void sr_estimates_learn(sr_estimates *estimates, const sr_session *session,
                        const sr_installation *installation, const sr_fit *fit);

/* Fills in the fit that sr_fit_evaluate would give, but without evaluations, and with only the `brief` of
   each gap. Returns false if no installation like this one has been learnt from. */
bool sr_estimates_predict(const sr_estimates *estimates, const sr_session *session,
                          sr_installation *installation, sr_fit *fit);

#endif
