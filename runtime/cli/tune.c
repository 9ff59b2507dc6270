/* `tune` adds to the applied plan what a profile calls for: a filter, and the memory that a trace needs. */
#include <inttypes.h>
#include <stdint.h>

#include "runtime/cli/command.h"
#include "runtime/cli/tuned_plan.h"
#include "runtime/measure/screen.h"

static const sr_cli_option output_option = {.name = "output",
                                            .letter = 'o',
                                            .value_name = "FOLDER",
                                            .help = "keep the filter and its rules here from now on"};

/* Adds the profiles that the operands mean. Reports and returns false if one of them means none. */
static bool find_profiles(const sr_invocation *invocation, sr_strings *paths) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_strings operands = invocation->line.operands;
    for (size_t i = 1; i < operands.count; i++) {
        const char *path = sr_path_resolve(diagnostics->arena, operands.items[i]);
        if (!path) {
            return sr_fail(diagnostics, "cannot read '%s': %s", operands.items[i], sr_file_strerror(errno));
        }
        sr_strings found = sr_experiment_profiles(diagnostics->arena, path);
        if (found.count == 0 || sr_file_is_special(path)) {
            return sr_fail(diagnostics, "'%s' holds no profile", operands.items[i]);
        }
        sr_strings_append(diagnostics->arena, paths, found);
    }
    return true;
}

/* Returns the folder as an absolute path. Reports and returns NULL if it cannot be made. */
static const char *choose_folder(const sr_invocation *invocation) {
    const char *named = sr_cli_value(&invocation->line, &output_option);
    if (!named) {
        return sr_tuned_plan_folder(invocation->session.tree);
    }
    if (!sr_file_make_directories(named)) {
        sr_fail(invocation->session.diagnostics, "cannot make '%s': %s", named, sr_file_strerror(errno));
        return NULL;
    }
    return sr_path_resolve(invocation->session.arena, named);
}

static void summarize(sr_buffer *out, const sr_run_plan *plan, sr_profiles profiles,
                      const sr_tuning *tuning) {
    sr_arena *arena = out->arena;
    const sr_overhead *overhead = &sr_profiles_longest(profiles)->overhead;
    const char *run = "that run";
    if (profiles.count > 1) {
        run = "the longest run";
    }
    sr_buffer_print(out, "Estimated overhead of %s: %s\n", run,
                    sr_screen_overhead(arena, overhead->overhead));
    sr_screen_write_tuning(out, tuning);
    sr_buffer_print(out, "Memory for a trace: %" PRIu64 " MiB in each process\n", tuning->mebibytes);
    if (tuning->memory_is_overruled) {
        sr_buffer_print(out, "  Other rules overrule this amount; `scorep-rules env %s` shows what holds\n",
                        plan->quoted_build);
    }
    sr_buffer_print(out, "In the plan, and yours to edit:\n  %s\n  %s\n",
                    sr_experiment_show(arena, tuning->filter_path),
                    sr_experiment_show(arena, tuning->rules_path));
    if (sr_tuning_reduces(tuning)) {
        sr_buffer_print(out, "Build, run and tune again:\n  cmake --build %s\n", plan->quoted_build);
    }
}

static sr_exit_status tune(sr_invocation *invocation) {
    invocation->out_comes_last = true;
    sr_run_plan plan = {0};
    sr_exit_status status = sr_running_read_plan(invocation, &plan);
    if (status != SR_DONE) {
        return status;
    }
    sr_strings paths = {0};
    sr_profiles profiles = {0};
    if (!find_profiles(invocation, &paths) ||
        !sr_profiles_read(plan.scorep_program, paths, 0, &profiles, invocation->session.diagnostics)) {
        return SR_UNUSABLE;
    }
    const char *folder = choose_folder(invocation);
    if (!folder) {
        return SR_UNUSABLE;
    }
    sr_tuning tuning;
    status = sr_tuned_plan_renew(invocation, &plan, profiles, folder, &tuning);
    if (status == SR_DONE) {
        summarize(&invocation->out, &plan, profiles, &tuning);
    }
    return status;
}

const sr_cli_command sr_cli_tune = {
    .name = "tune",
    .summary = "From a profile, add a filter and a trace's memory to the plan",
    .operands = "BUILD PROFILE...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .own_options = {&output_option},
    .shared_options = SR_ACCEPTS_CMAKE,
    .run = tune,
};
