/* What `env`, `exec`, `tune` and `profile` have in common. The first operand of each is the build directory.
 */
#ifndef SR_CLI_RUNNING_H
#define SR_CLI_RUNNING_H

#include "runtime/applied/apply.h"
#include "runtime/cli/invocation.h"
#include "runtime/measure/measurement.h"
#include "runtime/measure/tuning.h"

/* It chooses whose variables count. */
extern const sr_cli_option sr_running_target_option;

/* Reads the plan of an open tree, and those of its external projects. Returns false if it has none. */
bool sr_running_load_plan(sr_tree *tree, sr_run_plan *plan);

/* The other functions that return a status or a bool have reported why, unless it is SR_DONE or true. */

/* Opens the tree, and loads its plan. */
sr_exit_status sr_running_read_plan(sr_invocation *invocation, sr_run_plan *plan);

/* Adds to `chosen` what sr_running_target_option names. */
bool sr_running_choose(const sr_invocation *invocation, const sr_run_plan *plan, sr_runnables *chosen);

/* Takes the user's command from the operands, where it must follow "--". */
bool sr_running_take_command(const sr_invocation *invocation, sr_command *command);

/* Prints the messages so far, makes the measurement, and diagnoses it. If the command fails, the invocation
   gets its status. */
sr_exit_status sr_running_measure(sr_invocation *invocation, sr_measurement *run);

/* Returns the first few paths, as a message shows them. */
const char *sr_running_list_paths(sr_arena *arena, sr_strings paths);

/* Adds the options to the applied plan, and prints its messages. Where the surroundings are kept, only new
   messages are printed. Afterwards the tree is not locked, so it can be built. */
sr_exit_status sr_running_apply(sr_invocation *invocation, const sr_request *options,
                                sr_surroundings_choice choice);

#endif
