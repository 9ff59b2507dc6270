#include "runtime/applied/apply.h"

#include "lang/support/file.h"
#include "runtime/applied/options.h"
#include "runtime/applied/superbuild.h"
#include "runtime/applied/surroundings.h"
#include "runtime/applied/work_out.h"
#include "runtime/cmake/apply/files.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/stored/folder.h"

bool sr_applied_locate(sr_session *session, const char *path) {
    if (!sr_session_locate(session, path)) {
        return false;
    }
    if (!session->tree) {
        return sr_fail(session->diagnostics, "'%s' is a file, and this needs a build directory", path);
    }
    return true;
}

static bool read_stored_request(const sr_tree *tree, sr_applied_request *request) {
    const char *build = sr_tree_quoted_path(tree);
    switch (sr_apply_origin(tree)) {
    case SR_PLAN_ABSENT:
        return sr_fail(tree->diagnostics, "no plan is applied to '%s'; run `scorep-rules apply %s`",
                       tree->shown_path, build);
    case SR_PLAN_IN_FORMAT_1:
        return sr_fail(tree->diagnostics,
                       "an earlier release applied the plan of '%s', and did not record its options; run "
                       "`scorep-rules apply %s` with all of them once more",
                       tree->shown_path, build);
    case SR_PLAN_BY_APPLY:
    case SR_PLAN_BY_MODULE: break;
    }
    if (!sr_applied_request_read(tree->arena, tree->build_directory, SR_STORED_REQUEST, request)) {
        return sr_fail(
            tree->diagnostics,
            "the options of the plan in '%s' have been deleted or damaged; run `scorep-rules apply %s` "
            "with all of them once more",
            tree->shown_path, build);
    }
    return true;
}

bool sr_applied_read_request(const sr_tree *tree, sr_applied_request *request) {
    if (!read_stored_request(tree, request)) {
        return false;
    }
    if (sr_apply_has_lapsed(tree)) {
        return sr_fail(
            tree->diagnostics,
            "'%s' builds without Score-P, since CMake no longer reads its plan, as happens when the project "
            "is renamed or sets CMAKE_PROJECT_INCLUDE\nrun `scorep-rules apply --keep %s`",
            tree->shown_path, sr_tree_quoted_path(tree));
    }
    return true;
}

/* One run of `apply`. */
typedef struct {
    sr_plan_work work;
    bool is_first; /* The tree's commands do not have the launcher yet. */
    /* The plan is made, but cannot be stored before CMake has run with `left_alone`. */
    bool needs_configure;
    sr_strings left_alone;
} application;

/* Ninja redoes every command that gains the launcher. Returns the steps of the targets that it has built
 * already. */
static sr_strings steps_built_by_ninja(const sr_session *session) {
    sr_arena *arena = session->arena;
    const char *build = session->tree->build_directory;
    sr_strings steps = {0};
    if (!sr_apply_is_for_ninja(session->tree)) {
        return steps;
    }
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(planned, (*evaluation)->plan.targets) {
            const sr_target *target = planned->target;
            if (target->artifacts.count == 0 ||
                !sr_file_exists(sr_path_join(arena, build, target->artifacts.items[0]))) {
                continue;
            }
            if (target->compiles.count > 0) {
                SR_PUSH(arena, steps, sr_text_format(arena, "COMPILE:%s", target->name));
            }
            if (sr_target_is_linked(target)) {
                SR_PUSH(arena, steps, sr_text_format(arena, "LINK:%s", target->name));
            }
        }
    }
    sr_strings_sort_unique(&steps);
    return steps;
}

static sr_apply_result store(void *context) {
    application *run = context;
    if (!sr_work_out_store(&run->work)) {
        return SR_APPLY_FAILED;
    }
    return SR_APPLY_DONE;
}

static sr_apply_result plan_and_store(void *context) {
    application *run = context;
    sr_apply_result result = sr_work_out_plan(&run->work);
    if (result != SR_APPLY_DONE) {
        return result;
    }
    sr_strings steps = run->work.rules.left_alone;
    if (run->is_first) {
        steps = steps_built_by_ninja(run->work.session);
    }
    run->left_alone = sr_work_out_still_plain(&run->work, steps);
    if (run->left_alone.count != run->work.rules.left_alone.count) {
        run->needs_configure = true;
        return SR_APPLY_REFUSED;
    }
    return store(run);
}

/* Writes the hook, and sets `*changed` if CMake has to run for it. A tree that gets its first request gets it
   now, so that the build can make the plan if the program is killed after CMake has run. */
static bool write_hook(const application *run, bool *changed) {
    const sr_tree *tree = run->work.session->tree;
    if (run->is_first && !sr_apply_leave_alone(tree, (sr_strings){0})) {
        return false;
    }
    if (run->is_first &&
        !sr_apply_write(tree, SR_STORED_REQUEST, sr_applied_request_format(tree->arena, run->work.request))) {
        return false;
    }
    return sr_apply_write_hook(tree, changed);
}

static sr_apply_result put_into_tree(application *run) {
    sr_session *session = run->work.session;
    sr_tree *tree = session->tree;
    bool hook_changed = false;
    if (!write_hook(run, &hook_changed)) {
        return SR_APPLY_FAILED;
    }
    sr_import_request wanted = sr_session_import_request(session);
    sr_probe_request watched = {.variables = wanted.variables, .target_globs = wanted.target_globs};
    sr_apply_result result = SR_APPLY_DONE;
    if (run->is_first || hook_changed || !sr_text_equal(tree->preset, sr_apply_preset(tree)) ||
        !sr_import_is_left(tree, &wanted)) {
        result = sr_apply_run_hook(tree, watched, plan_and_store, run);
    } else {
        result = plan_and_store(run);
    }
    if (!run->needs_configure) {
        return result;
    }
    if (!sr_apply_leave_alone(tree, run->left_alone)) {
        return SR_APPLY_FAILED;
    }
    return sr_apply_run_hook(tree, watched, store, run);
}

sr_apply_result sr_applied_apply(sr_session *session, sr_applied_request *request) {
    sr_tree *tree = session->tree;
    if (!sr_apply_repair(tree) || !sr_surroundings_compile(session, request)) {
        return SR_APPLY_FAILED;
    }
    if (!sr_apply_check_generator(tree)) {
        return SR_APPLY_REFUSED;
    }
    if (!sr_tree_lock(tree)) {
        return SR_APPLY_FAILED;
    }

    application run = {.work = {.session = session, .request = request},
                       .is_first = !sr_apply_follows_project(tree)};
    bool has_external_plans = sr_superbuild_applied_projects(tree).count > 0;
    sr_apply_result result = put_into_tree(&run);
    /* Even without a plan of its own, the tree must keep the list of those projects for --undo. */
    if (result == SR_APPLY_DONE || !has_external_plans) {
        sr_apply_tidy(tree);
    }
    if (result == SR_APPLY_DONE && run.work.rules.is_checked_late) {
        sr_apply_update_outputs(tree);
    }
    return result;
}

sr_apply_result sr_applied_keep(sr_session *session, const sr_request *typed, sr_surroundings_choice choice) {
    sr_tree *tree = session->tree;
    sr_applied_request *request = SR_NEW(session->arena, sr_applied_request);
    /* The lock comes first, so that two runs at once both add their options. */
    if (!sr_apply_repair(tree) || !sr_tree_lock(tree)) {
        return SR_APPLY_FAILED;
    }
    bool has_request = true;
    if (sr_apply_origin(tree) == SR_PLAN_ABSENT) {
        /* `cmake --fresh` ends a plan, but leaves its request. */
        has_request =
            sr_applied_request_read(session->arena, tree->build_directory, SR_STORED_REQUEST, request);
    } else if (!read_stored_request(tree, request)) {
        return SR_APPLY_REFUSED;
    }
    sr_strings differences = {0};
    if (has_request && choice == SR_READ_SURROUNDINGS_ANEW) {
        differences = sr_surroundings_differences(session->arena, tree, request);
        sr_surroundings_forget(session->arena, request);
    }
    sr_applied_options_add(session->arena, request, typed);
    sr_apply_result result = sr_applied_apply(session, request);
    if (result == SR_APPLY_DONE) {
        SR_EACH(difference, differences) {
            sr_diagnose(session->diagnostics, SR_NOTE, "the plan now takes into account that %s",
                        *difference);
        }
    }
    return result;
}

static const char *how_to_end_module(const sr_tree *tree) {
    return sr_text_format(
        tree->arena,
        "turn off the project's include(ScorePRules), or run `cmake -U CMAKE_PROJECT_INCLUDE %s`",
        sr_tree_quoted_path(tree));
}

sr_apply_result sr_applied_undo(sr_tree *tree) {
    if (!sr_apply_repair(tree) || !sr_tree_lock(tree)) {
        return SR_APPLY_FAILED;
    }
    if (sr_apply_origin(tree) == SR_PLAN_BY_MODULE) {
        sr_fail(tree->diagnostics,
                "the plan of '%s' comes from ScorePRules.cmake, and would return with the next configure\n%s",
                tree->shown_path, how_to_end_module(tree));
        return SR_APPLY_REFUSED;
    }
    sr_apply_result result = sr_superbuild_undo(tree);
    if (result != SR_APPLY_DONE) {
        return result;
    }
    result = sr_apply_undo(tree);
    if (result == SR_APPLY_DONE && sr_apply_origin(tree) == SR_PLAN_BY_MODULE) {
        sr_diagnose(tree->diagnostics, SR_WARNING,
                    "ScorePRules.cmake has taken over, so '%s' is still instrumented\n%s", tree->shown_path,
                    how_to_end_module(tree));
    }
    return result;
}
