/* Telling the user what a link's evidence has changed too late for this build. */
#ifndef SR_APPLIED_NEXT_BUILD_H
#define SR_APPLIED_NEXT_BUILD_H

#include "runtime/session/session.h"
#include "runtime/stored/table.h"

/* Warns if something has been built by a step of `old` that is another in `plan`. The session must be that of
   `plan`, and its request names the link that is about to run. */
void sr_next_build_warn(const sr_session *session, sr_table old, sr_table plan);

#endif
