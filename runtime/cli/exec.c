/* `exec` runs a command with the variables of the applied plan, and says what became of the measurement. It
   starts no CMake, and writes nothing itself. Standard output is the command's alone. */
#include <stdint.h>

#include "runtime/cli/command.h"
#include "runtime/cli/running.h"

static void name_results(const sr_measurement *run, sr_strings paths, const char *kind) {
    sr_arena *arena = run->diagnostics->arena;
    if (paths.count == 1) {
        sr_diagnose(run->diagnostics, SR_NOTE, "the %s is %s", kind,
                    sr_experiment_show(arena, paths.items[0]));
    } else if (paths.count > 1) {
        sr_diagnose(run->diagnostics, SR_NOTE, "there are %zu %ss: %s", paths.count, kind,
                    sr_running_list_paths(arena, paths));
    }
}

static sr_exit_status run_command(sr_invocation *invocation) {
    sr_run_plan plan = {0};
    sr_measurement run = {.plan = &plan, .diagnostics = invocation->session.diagnostics};
    if (!sr_running_take_command(invocation, &run.command)) {
        return SR_UNUSABLE;
    }
    sr_exit_status status = sr_running_read_plan(invocation, &plan);
    if (status != SR_DONE) {
        return status;
    }
    if (!sr_running_choose(invocation, &plan, &run.chosen)) {
        return SR_UNUSABLE;
    }
    status = sr_running_measure(invocation, &run);
    name_results(&run, run.results.profiles, "profile");
    name_results(&run, run.results.traces, "trace");
    return status;
}

const sr_cli_command sr_cli_exec = {
    .name = "exec",
    .summary = "Run a command with the plan's variables, and find its profile",
    .operands = "BUILD -- COMMAND...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .own_options = {&sr_running_target_option},
    .run = run_command,
};
