/* `run` prints the plan for a build. */
#include "runtime/cli/command.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/report/plan_formats.h"

enum { TEXT, JSON, CMAKE, FLAGS };

static const sr_cli_option format_option = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "text (the default), json, cmake or flags",
    .choices = {[TEXT] = "text", [JSON] = "json", [CMAKE] = "cmake", [FLAGS] = "flags"},
};

/* Returns false if the format cannot hold the answer, which has then been reported. */
static bool write_answer(sr_buffer *out, const sr_session *session, const sr_evaluation *answer,
                         size_t format) {
    sr_scorep_values scorep = sr_session_scorep(session);
    switch (format) {
    case TEXT: sr_plan_write_text(out, &answer->plan, scorep); return true;
    case JSON: sr_plan_write_json(out, &answer->plan, scorep, session->diagnostics); return true;
    case CMAKE: return sr_plan_write_cmake(out, &answer->plan, scorep, session->diagnostics);
    default: return sr_plan_write_flags(out, answer, session->diagnostics);
    }
}

static sr_exit_status run(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    size_t format = TEXT;
    if (!sr_cli_choice(&invocation->line, &format_option, &format, session->diagnostics)) {
        return SR_UNUSABLE;
    }
    const sr_evaluation *answer = sr_invocation_answer(invocation, invocation->line.operands.items[0]);
    sr_buffer out = {.arena = session->arena};
    if (!answer || !write_answer(&out, session, answer, format)) {
        return SR_UNUSABLE;
    }
    if (format == TEXT && session->tree && sr_apply_follows_project(session->tree)) {
        sr_diagnose(
            session->diagnostics, SR_NOTE,
            "this is the plan for the options given here; `scorep-rules status %s` shows the applied one",
            sr_tree_quoted_path(session->tree));
    }
    invocation->out = out;
    invocation->out_is_data = format != TEXT;
    return sr_invocation_status(invocation);
}

const sr_cli_command sr_cli_run = {
    .name = "run",
    .summary = "Print the plan: Score-P's arguments for each target",
    .operands = "INPUT",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&format_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = run,
};
