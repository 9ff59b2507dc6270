#include <signal.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/cli/commands.h"
#include "runtime/cli/terminal.h"

static sr_status refuse_command(sr_call *call, const char *name) {
    sr_arena *arena = call->session.arena;
    const char *hint = sr_suggest_hint(arena, name, sr_commands_names(arena));
    if (!*hint) {
        hint = sr_file_exists(name) ? sr_text_format(arena, "; did you mean 'scorep-rules run %s'?", name)
                                    : "; see 'scorep-rules --help'";
    }
    sr_fail(call->session.diagnostics, "there is no command '%s'%s", name, hint);
    return SR_UNUSABLE;
}

static sr_status run_command(sr_call *call, const sr_command_row *command, sr_strings words,
                             sr_options *options) {
    sr_diagnostics *diagnostics = call->session.diagnostics;
    if (!sr_options_parse(words, command->accepted | SR_ACCEPTS_HELP, NULL, options, diagnostics)) {
        return SR_UNUSABLE;
    }
    if (options->help) {
        sr_commands_help(&call->out, command);
        return SR_DONE;
    }
    if (options->operands.count < command->least || options->operands.count > command->most) {
        const char *problem = options->operands.count < command->least
                                  ? "something is missing"
                                  : sr_text_format(diagnostics->arena, "did not expect '%s'",
                                                   options->operands.items[command->most]);
        sr_fail(diagnostics, "%s; the usage is 'scorep-rules %s [OPTION...] %s'", problem, command->name,
                command->operands);
        return SR_UNUSABLE;
    }
    return command->run(call);
}

static sr_status dispatch(sr_call *call, sr_strings words, sr_options *options) {
    const char *name = words.count > 0 ? words.items[0] : NULL;
    if (!name) {
        sr_buffer help = {.arena = call->session.arena};
        sr_commands_help(&help, NULL);
        sr_fail(call->session.diagnostics, "a command is missing\n%.*s", (int)help.length - 1, help.bytes);
        return SR_UNUSABLE;
    }
    if (strcmp(name, "--version") == 0) {
        sr_buffer_add(&call->out, "scorep-rules " SR_VERSION "\n");
        return SR_DONE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        sr_commands_help(&call->out, words.count > 1 ? sr_commands_find(words.items[1]) : NULL);
        return SR_DONE;
    }
    const sr_command_row *command = sr_commands_find(name);
    return command ? run_command(call, command,
                                 (sr_strings){.items = words.items + 1, .count = words.count - 1}, options)
                   : refuse_command(call, name);
}

/* A file size limit should make a write fail, not end us in the middle of one. Unlike SIG_IGN,
   a handler is not passed on to the programs that we start. */
static void carry_on(int signal_number) {
    (void)signal_number;
}

int main(int argc, char **argv) {
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = carry_on}, NULL);
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_options options = {0};
    sr_call call = {.options = &options,
                    .session = {.arena = &arena,
                                .diagnostics = &diagnostics,
                                .request = &options.request,
                                .progress = sr_terminal_progress},
                    .out = {.arena = &arena}};
    sr_status status = dispatch(
        &call, (sr_strings){.items = (const char **)argv + 1, .count = argc > 0 ? (size_t)argc - 1 : 0},
        &options);
    if (call.out_comes_last) {
        sr_terminal_messages(&diagnostics);
    }
    status = sr_terminal_result(&call.out, call.out_is_data, &diagnostics) ? status : SR_UNUSABLE;
    sr_terminal_messages(&diagnostics);
    sr_session_close(&call.session);
    sr_arena_free(&arena);
    return (int)status;
}
