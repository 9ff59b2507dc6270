#include "runtime/cli/help.h"

#include <string.h>

#include "runtime/cli/commands.h"

enum { COMMAND_WIDTH = 27, OPTION_WIDTH = 21, DECLARED_OPTIONS_WIDTH = 90 };

static const char input_explanation[] =
    "INPUT is a configured CMake build directory, a JSON model of one, or the folder of a test case.\n";

static void write_row(sr_buffer *out, int width, const char *usage, const char *description) {
    sr_buffer_print(out, "  %-*s  %s\n", width, usage, description);
}

void sr_help_write_overview(sr_buffer *out) {
    sr_buffer_add(out, "Usage: scorep-rules COMMAND [OPTION...]\n\n"
                       "Chooses Score-P's instrumenter arguments and installation for a CMake build, by "
                       "rules.\n"
                       "For a first profile: scorep-rules profile build -- mpirun -n 4 build/app\n\n"
                       "Commands:\n");
    for (size_t i = 0; sr_cli_commands[i]; i++) {
        const sr_cli_command *command = sr_cli_commands[i];
        write_row(out, COMMAND_WIDTH, sr_text_format(out->arena, "%s %s", command->name, command->operands),
                  command->summary);
    }
    sr_buffer_print(out, "\n%s", input_explanation);
    sr_buffer_add(out,
                  "'scorep-rules COMMAND --help' lists a command's options, and 'scorep-rules --version' "
                  "gives the release.\n"
                  "Exit status: 0 done, 1 the answer is no, 2 the input or the command line is unusable.\n"
                  "The manual is README.md in share/doc/scorep-rules, and 'man scorep-rules'.\n");
}

/* Returns how an option is typed, as in "-o, --output FILE". */
static const char *usage_of(sr_arena *arena, const sr_cli_option *option) {
    sr_strings spellings = {0};
    if (option->letter) {
        SR_PUSH(arena, spellings, sr_text_format(arena, "-%c", option->letter));
    }
    if (option->name) {
        SR_PUSH(arena, spellings, sr_text_format(arena, "--%s", option->name));
    }
    const char *usage = sr_strings_join(arena, spellings, ", ");
    if (option->value_name) {
        return sr_text_format(arena, "%s %s", usage, option->value_name);
    }
    return usage;
}

/* Writes a paragraph with every option that the rules declare. The completion script reads its lines. */
static void write_declared_options(sr_buffer *out, const char *heading, const sr_program *program) {
    if (!program) {
        return;
    }
    sr_buffer_print(out, "\n%s:\n   ", heading);
    size_t column = 0;
    sr_strings names = sr_program_option_names(out->arena, program);
    SR_EACH(name, names) {
        sr_form form = SR_FORM_ON;
        const sr_option *option = sr_program_option(program, *name, &form);
        const char *word =
            sr_text_format(out->arena, " %s%s", *name, sr_option_needs_value(option) ? "=" : "");
        if (column > 0 && column + strlen(word) > DECLARED_OPTIONS_WIDTH) {
            sr_buffer_add(out, "\n   ");
            column = 0;
        }
        sr_buffer_add(out, word);
        column += strlen(word);
    }
    sr_buffer_add_char(out, '\n');
}

/* Returns the rules that the session's request puts in force, or else the shipped ones. Help must work
   whatever is wrong with a site's rules, so their errors are not reported. */
static const sr_program *compile_quietly(const sr_session *session) {
    sr_request shipped_only = {.ignores_machine_rules = true};
    const sr_request *requests[] = {session->request, &shipped_only};
    for (size_t i = 0; i < SR_COUNT(requests); i++) {
        sr_diagnostics unreported = {.arena = session->arena};
        sr_session trial = {.arena = session->arena, .diagnostics = &unreported, .request = requests[i]};
        sr_session_list_layers(&trial);
        if (sr_session_compile(&trial)) {
            return trial.program;
        }
    }
    return NULL;
}

void sr_help_write_command(sr_buffer *out, const sr_cli_command *command, const sr_session *session) {
    sr_buffer_print(out, "Usage: scorep-rules %s [OPTION...] %s\n\n%s.\n", command->name, command->operands,
                    command->summary);
    if (strstr(command->operands, "INPUT")) {
        sr_buffer_add(out, input_explanation);
    }
    if (strstr(command->operands, "FILE")) {
        sr_buffer_add(out, "A folder stands for the *.rules files in it.\n");
    }
    sr_buffer_add(out, "\nOptions:\n");
    sr_cli_options options = sr_cli_accepted_options(out->arena, command);
    SR_EACH(option, options) {
        if (!(*option)->stands_for_others) {
            write_row(out, OPTION_WIDTH, usage_of(out->arena, *option), (*option)->help);
        }
    }
    SR_EACH(option, options) {
        if ((*option)->stands_for_others) {
            write_declared_options(out, (*option)->help, compile_quietly(session));
        }
    }
}
