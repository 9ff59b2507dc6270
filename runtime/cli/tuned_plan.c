#include "runtime/cli/tuned_plan.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/measure/environment.h"
#include "runtime/measure/tuned_files.h"
#include "runtime/stored/folder.h"

/* How the tuned rules have come into a plan. It is zeroed if they have not. */
typedef struct {
    const char *argument; /* The value of the --rules that has brought them: their file, or its folder. */
    bool has_other_files; /* That has brought more rules. */
    const char *folder;   /* It is NULL if their file has been deleted since. */
} tuned_origin;

static tuned_origin find_origin(const sr_tree *tree) {
    tuned_origin origin = {0};
    sr_applied_request request;
    if (!sr_applied_request_read(tree->arena, tree->build_directory, SR_STORED_REQUEST, &request)) {
        return origin;
    }
    SR_EACH(rules, request.options.rules) {
        SR_EACH(file, rules->saved_files) {
            if (!file->real_path || !sr_text_equal(sr_path_name(file->real_path), SR_TUNED_RULES)) {
                continue;
            }
            origin =
                (tuned_origin){.argument = rules->argument, .has_other_files = rules->saved_files.count > 1};
            if (sr_file_exists(file->real_path)) {
                origin.folder = sr_path_resolve(tree->arena, file->directory);
            }
        }
    }
    return origin;
}

const char *sr_tuned_plan_folder(sr_tree *tree) {
    const char *folder = find_origin(tree).folder;
    if (folder) {
        return folder;
    }
    return sr_path_join(tree->arena, tree->build_directory, SR_TUNED_FOLDER);
}

static void warn_of_big_trace(const sr_tuning *tuning, sr_diagnostics *diagnostics) {
    if (tuning->trace_is_too_big) {
        sr_diagnose(diagnostics, SR_WARNING,
                    "a trace of this run needs more than the %" PRIu64
                    " MiB that Score-P can use; shorten the run, "
                    "or filter more",
                    tuning->mebibytes);
    }
}

/* Goes by the plans and not by the files, whose rules the user may have switched off. */
static void count_what_is_in_force(const sr_run_plan *before, const sr_run_plan *after, const char *folder,
                                   sr_tuning *tuning, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    if (sr_tuning_filter_use(arena, after, folder) != SR_FILTER_UNUSED) {
        if (!tuning->was_carried_over && sr_tuning_filter_use(arena, before, folder) == SR_FILTER_UNUSED) {
            tuning->filtered = sr_tuning_all_filtered(arena, folder);
        }
    } else if (sr_tuning_all_filtered(arena, folder).count > 0) {
        tuning->filtered.count = 0;
        sr_diagnose(
            diagnostics, SR_WARNING, "the plan does not use %s; see whether the rules in %s are switched off",
            sr_experiment_show(arena, tuning->filter_path), sr_experiment_show(arena, tuning->rules_path));
    }
}

static bool has_value(sr_strings environment, const char *value) {
    SR_EACH(setting, environment) {
        if (sr_text_equal(strchr(*setting, '=') + 1, value)) {
            return true;
        }
    }
    return false;
}

/* The tuned amount is only a default, and which variable takes it is for the rules to say. */
static bool overrules_memory(sr_arena *arena, const sr_run_plan *plan, uint64_t mebibytes) {
    const char *amount = sr_text_format(arena, "%" PRIu64 "M", mebibytes);
    SR_EACH(runnable, plan->runnables) {
        if (runnable->instrumented && !has_value(runnable->stored.environment, amount)) {
            return true;
        }
    }
    return false;
}

sr_exit_status sr_tuned_plan_renew(sr_invocation *invocation, const sr_run_plan *plan, sr_profiles profiles,
                                   const char *folder, sr_tuning *tuning) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_arena *arena = diagnostics->arena;
    tuned_origin origin = find_origin(invocation->session.tree);
    bool stays = origin.folder && sr_text_equal(origin.folder, sr_path_resolve(arena, folder));
    if (origin.has_other_files && !stays) {
        sr_fail(diagnostics,
                "the plan has tuned rules among those of --rules %s; tune with that folder for -o, or apply "
                "without it",
                sr_experiment_show(arena, origin.argument));
        return SR_UNUSABLE;
    }
    if (!sr_tuning_decide(plan->scorep_program, profiles, origin.folder, folder, tuning, diagnostics)) {
        return SR_UNUSABLE;
    }
    warn_of_big_trace(tuning, diagnostics);
    sr_extra_rules rules = {.argument = tuning->rules_path, .replaces = origin.argument};
    if (stays) {
        rules.argument = origin.argument;
    }
    sr_request options = {.preset = invocation->request.preset};
    SR_PUSH(arena, options.rules, rules);
    sr_exit_status status = sr_running_apply(invocation, &options, SR_KEEP_SURROUNDINGS);
    sr_run_plan tuned = {0};
    if (status == SR_DONE) {
        status = sr_running_read_plan(invocation, &tuned);
    }
    if (status != SR_DONE) {
        return status;
    }
    tuning->has_returned = !stays && tuning->had_files;
    tuning->memory_is_overruled = overrules_memory(arena, &tuned, tuning->mebibytes);
    count_what_is_in_force(plan, &tuned, folder, tuning, diagnostics);
    if (!tuning->was_carried_over) {
        sr_environment_warn_of_replaced(plan, &tuned, tuning->filter_path, diagnostics);
    }
    return SR_DONE;
}
