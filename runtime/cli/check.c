/* `check` looks for errors and likely slips in rules, without a build. */
#include "lang/compile/lint.h"
#include "runtime/cli/command.h"
#include "runtime/report/messages.h"

enum { TEXT, JSON };

static const sr_cli_option strict_option = {.name = "strict", .help = "fail on warnings too"};
static const sr_cli_option format_option = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "text (the default) or json",
    .choices = {[TEXT] = "text", [JSON] = "json"},
};

static sr_exit_status examine(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    if (!sr_invocation_names_rules(invocation)) {
        sr_fail(session->diagnostics, "there is nothing to check; give a FILE, or a rule with -e");
        return SR_UNUSABLE;
    }
    if (!sr_invocation_compile_operands(invocation)) {
        return SR_UNUSABLE;
    }
    sr_lint(session->compilation, (sr_project_names){0});
    if (sr_cli_has(&invocation->line, &strict_option) && session->diagnostics->warnings > 0) {
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

static sr_exit_status check(sr_invocation *invocation) {
    size_t format = TEXT;
    if (!sr_cli_choice(&invocation->line, &format_option, &format, invocation->session.diagnostics)) {
        return SR_UNUSABLE;
    }
    sr_exit_status status = examine(invocation);
    if (format == JSON) {
        sr_messages_write_json(&invocation->out, invocation->session.diagnostics);
        invocation->out_is_data = true;
    }
    return status;
}

const sr_cli_command sr_cli_check = {
    .name = "check",
    .summary = "Find errors and likely slips in rules, without a build",
    .operands = "FILE...",
    .min_operands = 0,
    .max_operands = SIZE_MAX,
    .own_options = {&strict_option, &format_option},
    .shared_options = SR_ACCEPTS_RULES,
    .run = check,
};
