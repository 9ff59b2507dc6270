/* The first step of every build. It has scorep-rules work out the plan again if anything has changed that the
   plan comes from, and then makes the changed steps due. Otherwise it only looks at the times of a few files.
 */
#ifndef SR_LAUNCH_UPDATE_H
#define SR_LAUNCH_UPDATE_H

#include "runtime/launch/command.h"

/* Makefiles run the step once. Ninja decides what to build before it runs anything, so there the step runs
   early, among the steps that bring build.ninja up to date. A failure there would keep Ninja from running
   CMake, and so from ever seeing the edit that mends it. Therefore the early step keeps quiet about a
   failure, and leaves it to a late one among the ordinary steps. */
typedef enum { SR_UPDATE_FOR_MAKE, SR_UPDATE_EARLY, SR_UPDATE_LATE } sr_update_time;

/* Runs the step, and returns its exit status. */
int sr_update_run(sr_launch *launch, sr_update_time time);

/* Makes the changed steps due by the plan as it is, and returns an exit status. `apply` has this done in a
   tree whose Ninja cannot run the early step. */
int sr_update_outputs(const sr_launch *launch);

/* Brings the launch's `plan` up to date before a link. That finds work only if this very build has changed
   one of the plan's inputs, as when it has built an external project. Reports and returns false on failure.
 */
bool sr_update_before_link(sr_launch *launch);

/* Returns what sr_outputs_outdated_targets does. If the plan is as the last build found it, that takes no
   look at each object. */
sr_strings sr_update_outdated_targets(const sr_launch *launch);

/* Lets the program look at what a link is about to take, and gives the launch the plan that comes of it. If
   that cannot be done, it says so, and the plan stays as it is. */
void sr_update_for_link_evidence(sr_launch *launch, sr_step_key key);

/* Returns the start of a command that runs scorep-rules for the tree: the program that applied the plan, or
   else one in PATH. Returns no words if there is neither. */
sr_strings sr_update_program(const sr_launch *launch);

/* Reports that the build cannot go on for `reason`, and how to go on. Returns SR_LAUNCH_FAILED. */
int sr_update_refuse(const sr_launch *launch, const char *reason);

/* Reports the same for a `reason` that scorep-rules would mend if it could be found. */
void sr_update_refuse_without_program(const sr_launch *launch, const char *reason);

#endif
