/* The surroundings of a request are what shapes a plan but is neither the project nor an option: the text of
   the other rules, the values of `env.`, and the installation. A request saves them when it first meets them.
 */
#ifndef SR_APPLIED_SURROUNDINGS_H
#define SR_APPLIED_SURROUNDINGS_H

#include "runtime/applied/request.h"
#include "runtime/session/session.h"
#include "runtime/stored/table.h"

/* Compiles the request's rules with those of the session's tree, and saves in the request the files and the
   values that it lacks. The session then answers for the request. Reports and returns false on errors. */
bool sr_surroundings_compile(sr_session *session, sr_applied_request *request);

/* Makes the request read its rules and its environment anew, and drops the paths that are gone. Rules that
   came through a pipe stay. So does an installation that the environment offered, as the first choice before
   those that it offers now. */
void sr_surroundings_forget(sr_arena *arena, sr_applied_request *request);

/* Returns a phrase for each rules file and each `env.` value that is now not as the request has saved it. */
sr_strings sr_surroundings_differences(sr_arena *arena, sr_tree *tree, const sr_applied_request *request);

/* Returns a phrase if the installation of the stored `plan` is gone or replaced, or if this environment
   offers only others. Otherwise it returns NULL. */
const char *sr_surroundings_other_installation(sr_arena *arena, const sr_applied_request *request,
                                               sr_table plan);

#endif
