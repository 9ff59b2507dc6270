/* A link whose arguments the evidence has changed must not fail where the earlier ones would have worked.
   That can happen while the objects under it wait for the next build to compile them anew. */
#ifndef SR_LAUNCH_FALLBACK_H
#define SR_LAUNCH_FALLBACK_H

#include "runtime/launch/command.h"

/* Runs the launch's command and returns its status, unless it replaces this process. */
typedef int sr_link_attempt(sr_launch *launch);

/* Makes the attempt with the step's arguments, and if that fails, with its earlier ones. Only one of the two
   gets to print. Returns the status of the last. */
int sr_fallback_link(sr_launch *launch, const char *target, sr_link_attempt *attempt);

#endif
