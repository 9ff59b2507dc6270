/* The program's start: it finds the command, runs it, and prints what the command has left. */
#include <signal.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/cli/commands.h"
#include "runtime/cli/help.h"
#include "runtime/cli/in_build.h"
#include "runtime/cli/terminal.h"

static void report_missing_command(sr_diagnostics *diagnostics) {
    sr_buffer help = {.arena = diagnostics->arena};
    sr_help_write_overview(&help);
    int length_without_newline = (int)help.length - 1;
    sr_fail(diagnostics, "a command is missing\n%.*s", length_without_newline, help.bytes);
}

static void report_unknown_command(sr_diagnostics *diagnostics, const char *name) {
    sr_arena *arena = diagnostics->arena;
    sr_strings names = {0};
    for (size_t i = 0; sr_cli_commands[i]; i++) {
        SR_PUSH(arena, names, sr_cli_commands[i]->name);
    }
    const char *hint = sr_suggest_hint(arena, name, names);
    if (!*hint && sr_file_exists(name)) {
        hint = sr_text_format(arena, "; did you mean 'scorep-rules run %s'?", name);
    } else if (!*hint) {
        hint = "; see 'scorep-rules --help'";
    }
    sr_fail(diagnostics, "there is no command '%s'%s", name, hint);
}

/* Returns what the usage calls the operand at that position, which must be one that the command requires. */
static const char *operand_name(sr_arena *arena, const sr_cli_command *command, size_t position) {
    static const char separators[] = " -.";
    const char *name = command->operands;
    for (size_t i = 0; i < position; i++) {
        name += strcspn(name, separators);
        name += strspn(name, separators);
    }
    return sr_text_slice(arena, name, strcspn(name, separators));
}

/* Reports that the operands are too few or too many for the command. */
static void report_operands(const sr_cli_command *command, const sr_command_line *line,
                            sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *usage = sr_text_format(arena, "the usage is 'scorep-rules %s [OPTION...] %s'", command->name,
                                       command->operands);
    if (line->operands.count < command->min_operands) {
        sr_fail(diagnostics, "%s is missing; %s", operand_name(arena, command, line->operands.count), usage);
        return;
    }
    sr_fail(diagnostics, "did not expect '%s'; %s", line->operands.items[command->max_operands], usage);
    if (line->literal_operand_count > 0) {
        sr_diagnose(diagnostics, SR_NOTE, "`%s` starts no program of yours; `profile` and `exec` do",
                    command->name);
    }
}

/* Parses the words. A program's options are taken for ours if the "--" before the program is missing, as in
   `profile build mpirun -n 2`, so an error behind the program's name also says that. */
static bool parse(const sr_cli_command *command, sr_strings words, sr_cli_options accepted,
                  sr_command_line *line, sr_diagnostics *diagnostics) {
    if (sr_cli_parse(words, accepted, line, diagnostics)) {
        return true;
    }
    if (strstr(command->operands, " -- ") && line->operands.count > 1) {
        sr_diagnose(diagnostics, SR_NOTE, "if the command to run starts at '%s', write '--' before that",
                    line->operands.items[1]);
    }
    return false;
}

/* Runs a command with the words that follow its name. */
static sr_exit_status run_command(sr_invocation *invocation, const sr_cli_command *command,
                                  sr_strings words) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_cli_options accepted = sr_cli_accepted_options(diagnostics->arena, command);
    if (!parse(command, words, accepted, &invocation->line, diagnostics) ||
        !sr_request_options_store(&invocation->line, NULL, &invocation->request, diagnostics)) {
        return SR_UNUSABLE;
    }
    if (sr_cli_has(&invocation->line, &sr_cli_help_option)) {
        sr_help_write_command(&invocation->out, command, &invocation->session);
        return SR_DONE;
    }
    invocation->request.command_options = sr_cli_long_names(diagnostics->arena, accepted);
    size_t operand_count = invocation->line.operands.count;
    if (operand_count < command->min_operands || operand_count > command->max_operands) {
        /* A mistake in an option is the likelier cause, as in `--formt json` or `--thread omp`. */
        if (sr_invocation_check_short_forms(invocation)) {
            report_operands(command, &invocation->line, diagnostics);
        }
        return SR_UNUSABLE;
    }
    return command->run(invocation);
}

/* Writes the help of the command that the first word names, or else that of the program. */
static void write_help(sr_invocation *invocation, sr_strings words) {
    const sr_cli_command *command = NULL;
    if (words.count > 0) {
        command = sr_cli_find_command(words.items[0]);
    }
    if (command) {
        sr_help_write_command(&invocation->out, command, &invocation->session);
    } else {
        sr_help_write_overview(&invocation->out);
    }
}

static sr_exit_status dispatch(sr_invocation *invocation, int argc, char **argv) {
    if (argc < 2) {
        report_missing_command(invocation->session.diagnostics);
        return SR_UNUSABLE;
    }
    const char *name = argv[1];
    sr_strings words = {.items = (const char **)argv + 2, .count = (size_t)argc - 2};
    if (strcmp(name, "--version") == 0) {
        sr_buffer_add(&invocation->out, "scorep-rules " SR_VERSION "\n");
        return SR_DONE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        write_help(invocation, words);
        return SR_DONE;
    }
    if (strcmp(name, SR_CLI_IN_BUILD) == 0) {
        return sr_cli_in_build(invocation, words);
    }
    const sr_cli_command *command = sr_cli_find_command(name);
    if (!command) {
        report_unknown_command(invocation->session.diagnostics, name);
        return SR_UNUSABLE;
    }
    return run_command(invocation, command, words);
}

static void ignore_signal(int signal_number) {
    (void)signal_number;
}

int main(int argc, char **argv) {
    /* A limit on the size of files should make a write fail, and not end the program in the middle of it.
       SIG_IGN would do that too, but unlike a handler it is passed on to the programs that we start. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = ignore_signal}, NULL);

    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_invocation invocation = {.out = {.arena = &arena}};
    invocation.session = (sr_session){.arena = &arena,
                                      .diagnostics = &diagnostics,
                                      .request = &invocation.request,
                                      .progress = sr_terminal_show_progress};
    sr_exit_status status = dispatch(&invocation, argc, argv);

    if (invocation.out_comes_last) {
        sr_terminal_flush_messages(&diagnostics);
    }
    if (!sr_terminal_print_output(&invocation.out, invocation.out_is_data, &diagnostics)) {
        status = SR_UNUSABLE;
    }
    sr_terminal_flush_messages(&diagnostics);
    sr_session_close(&invocation.session);
    sr_arena_free(&arena);
    if (invocation.passed_status != 0) {
        return invocation.passed_status;
    }
    return (int)status;
}
