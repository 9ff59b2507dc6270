/* `apply` puts a plan into a build tree, adds to its options, or takes it back. */
#include "runtime/applied/apply.h"

#include <string.h>

#include "runtime/applied/options.h"
#include "runtime/applied/superbuild.h"
#include "runtime/cli/command.h"
#include "runtime/cli/plan_summary.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/plan.h"
#include "runtime/system/quote.h"

static const sr_cli_option keep_option = {.name = "keep", .help = "add to the options of the applied plan"};
static const sr_cli_option undo_option = {.name = "undo", .help = "take an applied plan back"};

static sr_exit_status undo(sr_invocation *invocation) {
    sr_tree *tree = invocation->session.tree;
    bool applied = sr_apply_origin(tree) != SR_PLAN_ABSENT || sr_superbuild_applied_projects(tree).count > 0;
    sr_apply_result result = sr_applied_undo(tree);
    if (result != SR_APPLY_DONE) {
        return sr_invocation_status_of(result);
    }
    if (applied) {
        sr_buffer_print(&invocation->out, "Removed the plan. To build without Score-P:\n  cmake --build %s\n",
                        sr_tree_quoted_path(tree));
    } else {
        sr_buffer_print(&invocation->out, "No plan is applied to %s.\n", sr_tree_quoted_path(tree));
    }
    return SR_DONE;
}

static void summarize_targets(sr_invocation *invocation) {
    const sr_session *session = &invocation->session;
    sr_table plan;
    sr_table_open(sr_stored_path(session->arena, session->tree->build_directory, SR_STORED_PLAN), &plan);
    if (!sr_plan_summary_write(&invocation->out, session->tree, plan)) {
        sr_diagnose(session->diagnostics, SR_WARNING, "the plan instruments no target");
    }
}

/* Says how to run, and names the variables that a run without `exec` would lack. */
static void summarize_running(sr_buffer *out, const sr_session *session) {
    sr_strings names = {0};
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            for (size_t i = 0; target->link && i < target->link->environment.count; i++) {
                const char *variable = target->link->environment.items[i];
                SR_PUSH(out->arena, names, sr_text_slice(out->arena, variable, strcspn(variable, "=")));
            }
        }
    }
    sr_strings_sort_unique(&names);
    sr_buffer_print(out, "\nRun:\n  scorep-rules exec %s -- COMMAND...\n",
                    sr_tree_quoted_path(session->tree));
    if (names.count > 0) {
        sr_buffer_print(out, "  which sets %s\n", sr_strings_join(out->arena, names, ", "));
    }
}

static void summarize(sr_invocation *invocation) {
    const sr_session *session = &invocation->session;
    sr_buffer *out = &invocation->out;
    const char *build = sr_tree_quoted_path(session->tree);
    sr_buffer_print(out, "Applied Score-P %s in %s to %s\n", session->installation->version,
                    session->installation->prefix, build);
    summarize_targets(invocation);
    sr_buffer_add(out, "Build:\n");
    if (session->installation->module) {
        sr_buffer_print(out, "  %s\n", sr_quote_module_load(session->arena, session->installation->module));
    }
    sr_buffer_print(out, "  cmake --build %s", build);
    if (session->evaluations.count < session->project.models.count) {
        sr_buffer_print(out, " --config %s", session->evaluations.items[0]->plan.model->config);
    }
    summarize_running(out, session);
    sr_buffer_print(out, "Undo:\n  scorep-rules apply --undo %s\n", build);
}

static void name_dropped_options(const sr_session *session, const sr_applied_request *old,
                                 const sr_applied_request *request) {
    sr_strings dropped = sr_applied_options_dropped(session->arena, &old->options, &request->options);
    if (dropped.count > 0) {
        sr_diagnose(
            session->diagnostics, SR_NOTE,
            "these options of the earlier plan are dropped: %s\n`apply --keep` adds to the options instead",
            sr_strings_join(session->arena, dropped, " "));
    }
}

static sr_exit_status apply_anew(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    sr_applied_request old = {0};
    if (sr_apply_origin(session->tree) != SR_PLAN_ABSENT) {
        sr_applied_request_read(session->arena, session->tree->build_directory, SR_STORED_REQUEST, &old);
    }
    sr_applied_request *request = SR_NEW(session->arena, sr_applied_request);
    sr_applied_options_add(session->arena, request, &invocation->request);
    sr_apply_result result = sr_applied_apply(session, request);
    if (result == SR_APPLY_DONE) {
        name_dropped_options(session, &old, request);
        summarize(invocation);
    }
    return sr_invocation_status_of(result);
}

static sr_exit_status apply_and_keep(sr_invocation *invocation) {
    sr_apply_result result =
        sr_applied_keep(&invocation->session, &invocation->request, SR_READ_SURROUNDINGS_ANEW);
    if (result == SR_APPLY_DONE) {
        summarize(invocation);
    }
    return sr_invocation_status_of(result);
}

static sr_exit_status apply_or_undo(sr_invocation *invocation) {
    bool keeps = sr_cli_has(&invocation->line, &keep_option);
    bool undoes = sr_cli_has(&invocation->line, &undo_option);
    invocation->out_comes_last = true;
    if (keeps && undoes) {
        sr_fail(invocation->session.diagnostics, "--keep and --undo cannot stand together");
        return SR_UNUSABLE;
    }
    if (!sr_applied_locate(&invocation->session, invocation->line.operands.items[0])) {
        return SR_UNUSABLE;
    }
    if (keeps) {
        return apply_and_keep(invocation);
    }
    if (!undoes) {
        return apply_anew(invocation);
    }
    if (!sr_invocation_check_short_forms(invocation)) {
        return SR_UNUSABLE;
    }
    return undo(invocation);
}

const sr_cli_command sr_cli_apply = {
    .name = "apply",
    .summary = "Make the next build instrumented",
    .operands = "BUILD",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&keep_option, &undo_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = apply_or_undo,
};
