/* `env` prints the variables of a run, for a job script. It starts no CMake, and writes nothing. */
#include <string.h>

#include "runtime/cli/command.h"
#include "runtime/cli/running.h"
#include "runtime/measure/environment.h"
#include "runtime/system/quote.h"

enum { SHELL, JSON };

static const sr_cli_option format_option = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "sh (the default) or json",
    .choices = {[SHELL] = "sh", [JSON] = "json"},
};

static void write_exports(sr_buffer *out, sr_strings variables) {
    SR_EACH(variable, variables) {
        size_t length = strcspn(*variable, "=");
        sr_buffer_print(out, "export %.*s=%s\n", (int)length, *variable,
                        sr_quote(out->arena, sr_quote_shell, *variable + length + 1));
    }
}

static void write_json(sr_buffer *out, sr_strings variables) {
    const char *separator = "";
    sr_buffer_add_char(out, '{');
    SR_EACH(variable, variables) {
        size_t length = strcspn(*variable, "=");
        sr_buffer_print(out, "%s\"%.*s\": %s", separator, (int)length, *variable,
                        sr_quote(out->arena, sr_quote_json, *variable + length + 1));
        separator = ",\n ";
    }
    sr_buffer_add(out, "}\n");
}

static sr_exit_status print_variables(sr_invocation *invocation) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    size_t format = SHELL;
    if (!sr_cli_choice(&invocation->line, &format_option, &format, diagnostics)) {
        return SR_UNUSABLE;
    }
    sr_run_plan plan = {0};
    sr_exit_status status = sr_running_read_plan(invocation, &plan);
    if (status != SR_DONE) {
        return status;
    }
    sr_runnables chosen = {0};
    if (!sr_running_choose(invocation, &plan, &chosen)) {
        return SR_UNUSABLE;
    }
    sr_strings variables = sr_environment_for_run(&plan, chosen, diagnostics);
    invocation->out_is_data = true;
    if (format == JSON) {
        write_json(&invocation->out, variables);
    } else {
        write_exports(&invocation->out, variables);
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_env = {
    .name = "env",
    .summary = "Print the variables of a run, for eval",
    .operands = "BUILD",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&sr_running_target_option, &format_option},
    .run = print_variables,
};
