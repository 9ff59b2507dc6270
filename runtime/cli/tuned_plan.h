/* The files of `tune` as a part of the applied plan. A plan has one pair of them at most, since the rules of
   all pairs have the same ids. Files that merely lie in the tree do not count: a plain `apply` leaves them
   behind. */
#ifndef SR_CLI_TUNED_PLAN_H
#define SR_CLI_TUNED_PLAN_H

#include "runtime/cli/running.h"

/* Returns the folder of the files that the open tree's plan has, or else the usual one in the tree. */
const char *sr_tuned_plan_folder(sr_tree *tree);

/* Decides what the profiles call for, writes it into the files in `folder`, and makes those the plan's.
   Reports why unless it returns SR_DONE. */
sr_exit_status sr_tuned_plan_renew(sr_invocation *invocation, const sr_run_plan *plan, sr_profiles profiles,
                                   const char *folder, sr_tuning *tuning);

#endif
