/* What an applied tree asks of the program while CMake or the build is running. Each function gets a session
   that has gone through none of its stages, and reports why if it returns false. */
#ifndef SR_APPLIED_IN_BUILD_H
#define SR_APPLIED_IN_BUILD_H

#include "runtime/session/session.h"

/* For ScorePRules.cmake: puts the hook and a request with the `typed` options into a tree that is being
   configured from `source`. */
bool sr_in_build_start(sr_session *session, const char *build, const char *source, const sr_request *typed);

/* For the hook: has the configure that is starting record what the project's rules now read. */
bool sr_in_build_watch(sr_session *session, const char *build, const char *source);

/* Whether the call comes from the build's first step, or from a link, beside which other commands may run. */
typedef enum { SR_BEFORE_BUILDING, SR_WHILE_BUILDING } sr_build_moment;

/* Works out the plan again, and writes a line to `out` if it has changed. Only those notes and warnings stay
   that the old plan did not have. If CMake has to run first, it asks Ninja for that and leaves the old plan.
   It fails rather than let that change the program. */
bool sr_in_build_plan(sr_session *session, const char *build, sr_build_moment moment, sr_buffer *out);

/* Works out the plan again because the evidence may have changed: for the build's first step if `target` is
   NULL, and otherwise for that target's link. Whatever is wrong with the new plan is only a warning. */
void sr_in_build_evidence(sr_session *session, const char *build, const char *configuration,
                          const char *target, sr_buffer *out);

/* For the step of an external project: applies to its tree `build` the request that `superbuild` hands down.
 */
bool sr_in_build_external(sr_session *session, const char *build, const char *superbuild);

#endif
