#include "runtime/cli/help.h"

#include <string.h>

#include "runtime/cli/commands.h"

static const char input_explanation[] = "INPUT is a configured CMake build directory or a model file.\n";

static void write_row(sr_buffer *out, const char *usage, const char *description) {
    sr_buffer_print(out, "  %-23s%s\n", usage, description);
}

void sr_help_write_overview(sr_buffer *out) {
    sr_buffer_add(out, "Usage: scorep-rules COMMAND [OPTION...]\n\n"
                       "Chooses Score-P's instrumenter arguments and installation for a CMake build, by "
                       "rules.\n\n"
                       "Commands:\n");
    for (size_t i = 0; sr_cli_commands[i]; i++) {
        const sr_cli_command *command = sr_cli_commands[i];
        write_row(out, sr_text_format(out->arena, "%s %s", command->name, command->operands),
                  command->summary);
    }
    sr_buffer_print(out, "\n%s", input_explanation);
    sr_buffer_add(out,
                  "'scorep-rules COMMAND --help' lists a command's options, and 'scorep-rules --version' "
                  "gives the release.\n"
                  "Exit status: 0 done, 1 the answer is no, 2 the input or the command line is unusable.\n");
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

void sr_help_write_command(sr_buffer *out, const sr_cli_command *command) {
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
        write_row(out, usage_of(out->arena, *option), (*option)->help);
    }
}
