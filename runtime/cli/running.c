#include "runtime/cli/running.h"

#include <string.h>

#include "runtime/applied/work_out.h"
#include "runtime/cli/terminal.h"
#include "runtime/cmake/apply/build_rules.h"
#include "runtime/report/names.h"
#include "runtime/stored/folder.h"

enum { MOST_PATHS = 3 };

const sr_cli_option sr_running_target_option = {
    .name = "target", .value_name = "GLOB", .help = "take the variables of these targets; repeatable"};

bool sr_running_load_plan(sr_tree *tree, sr_run_plan *plan) {
    *plan = (sr_run_plan){.quoted_build = sr_tree_quoted_path(tree)};
    if (!sr_run_plan_add_tree(tree->arena, plan, tree->build_directory)) {
        return false;
    }
    sr_build_rules rules;
    sr_build_rules_read(tree, &rules);
    SR_EACH(project, rules.external_projects) {
        sr_run_plan_add_tree(tree->arena, plan, project->build_directory);
    }
    return true;
}

sr_exit_status sr_running_read_plan(sr_invocation *invocation, sr_run_plan *plan) {
    sr_session *session = &invocation->session;
    if (!sr_applied_locate(session, invocation->line.operands.items[0])) {
        return SR_UNUSABLE;
    }
    sr_applied_request request;
    if (!sr_applied_read_request(session->tree, &request)) {
        return SR_ANSWER_IS_NO;
    }
    if (!sr_running_load_plan(session->tree, plan)) {
        sr_fail(session->diagnostics, "the plan of '%s' has yet to be worked out; run `cmake --build %s`",
                session->tree->shown_path, plan->quoted_build);
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

bool sr_running_choose(const sr_invocation *invocation, const sr_run_plan *plan, sr_runnables *chosen) {
    const sr_session *session = &invocation->session;
    sr_strings globs = sr_cli_values(session->arena, &invocation->line, &sr_running_target_option);
    return sr_run_plan_select(plan, globs, chosen, session->diagnostics);
}

/* Without the "--", an option of the command could be taken for one of ours. */
bool sr_running_take_command(const sr_invocation *invocation, sr_command *command) {
    sr_strings operands = invocation->line.operands;
    if (invocation->line.literal_operand_count + 1 != operands.count) {
        return sr_fail(invocation->session.diagnostics,
                       "write '--' between the build directory and the command, as in 'build -- ./app'");
    }
    command->arguments = (sr_strings){.items = operands.items + 1, .count = operands.count - 1};
    return true;
}

sr_exit_status sr_running_measure(sr_invocation *invocation, sr_measurement *run) {
    if (!sr_measurement_prepare(run)) {
        return SR_ANSWER_IS_NO;
    }
    sr_terminal_flush_messages(run->diagnostics);
    sr_measurement_run(run);
    invocation->passed_status = sr_measurement_diagnose(run);
    if (invocation->passed_status != 0) {
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

const char *sr_running_list_paths(sr_arena *arena, sr_strings paths) {
    sr_strings shown = {0};
    SR_EACH(path, paths) {
        SR_PUSH(arena, shown, sr_experiment_show(arena, *path));
    }
    return sr_names_abridge(arena, shown, MOST_PATHS);
}

/* Returns the sorted keys of the messages that were shown for the tree's plan. */
static sr_strings messages_of_plan(const sr_tree *tree) {
    sr_table plan;
    sr_table_open(sr_stored_path(tree->arena, tree->build_directory, SR_STORED_PLAN), &plan);
    return sr_table_words(tree->arena, plan, SR_PLAN_KEY_WARNINGS);
}

/* A session answers one question, and holds the tree's lock until it is closed. So each plan gets its own. */
sr_exit_status sr_running_apply(sr_invocation *invocation, const sr_request *options,
                                sr_surroundings_choice choice) {
    sr_arena *arena = invocation->session.arena;
    sr_diagnostics diagnostics = {.arena = arena};
    sr_session session = {.arena = arena,
                          .diagnostics = &diagnostics,
                          .request = options,
                          .progress = invocation->session.progress};
    sr_exit_status status = SR_UNUSABLE;
    sr_strings known = {0};
    if (sr_applied_locate(&session, invocation->line.operands.items[0])) {
        if (choice == SR_KEEP_SURROUNDINGS) {
            known = messages_of_plan(session.tree);
        }
        status = sr_invocation_status_of(sr_applied_keep(&session, options, choice));
    }
    SR_EACH(message, diagnostics.list) {
        if (!sr_strings_find(known, sr_work_out_message_key(arena, message))) {
            sr_diagnostics_add(invocation->session.diagnostics, *message);
        }
    }
    /* Their texts go with the session. */
    sr_terminal_flush_messages(invocation->session.diagnostics);
    sr_session_close(&session);
    return status;
}
