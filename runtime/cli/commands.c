/* The table of commands, and their help. */
#include "runtime/cli/commands.h"

#include <string.h>

#define EVALUATING (SR_ACCEPTS_RULES | SR_ACCEPTS_MODEL | SR_ACCEPTS_CONFIG)
#define PLANNING (EVALUATING | SR_ACCEPTS_SCOREP | SR_ACCEPTS_PRESET)

/* clang-format off */
static const sr_command_row commands[] = {
    {"run", "INPUT", 1, 1, PLANNING | SR_ACCEPTS_RUN, sr_command_run,
     "Print Score-P's arguments for each target"},
    {"apply", "BUILD", 1, 1, PLANNING | SR_ACCEPTS_APPLY, sr_command_apply,
     "Make the next build instrumented"},
    {"explain", "INPUT TARGET", 2, 2, PLANNING | SR_ACCEPTS_EXPLAIN, sr_command_explain,
     "Show where a target's arguments come from"},
    {"find", "[INPUT]", 0, 1, PLANNING | SR_ACCEPTS_FIND, sr_command_find,
     "List Score-P installations and what each lacks"},
    {"import", "BUILD", 1, 1, SR_ACCEPTS_RULES | SR_ACCEPTS_CONFIG | SR_ACCEPTS_PRESET | SR_ACCEPTS_IMPORT,
     sr_command_import,
     "Write a build's model, for a test or a bug report"},
    {"test", "DIR...", 1, SIZE_MAX, EVALUATING | SR_ACCEPTS_TEST, sr_command_test,
     "Run golden tests"},
    {"check", "FILE...", 0, SIZE_MAX, SR_ACCEPTS_RULES | SR_ACCEPTS_CHECK, sr_command_check,
     "Find errors and likely slips in rules, without a build"},
    {"fmt", "FILE...", 1, SIZE_MAX, SR_ACCEPTS_FMT, sr_command_fmt,
     "Format rules files in place"},
    {"layers", "[BUILD]", 0, 1, SR_ACCEPTS_RULES, sr_command_layers,
     "List the rules files in force, lowest layer first"},
    {"disasm", "[FILE...]", 0, SIZE_MAX, SR_ACCEPTS_RULES, sr_command_disasm,
     "Show bytecode beside its source"},
};
/* clang-format on */

const sr_command_row *sr_commands_find(const char *name) {
    for (size_t i = 0; i < SR_COUNT(commands); i++) {
        if (strcmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

sr_strings sr_commands_names(sr_arena *arena) {
    sr_strings names = {0};
    for (size_t i = 0; i < SR_COUNT(commands); i++) {
        SR_PUSH(arena, names, commands[i].name);
    }
    return names;
}

static void describe_program(sr_buffer *out) {
    sr_buffer_add(out, "Usage: scorep-rules COMMAND [OPTION...]\n\n"
                       "Chooses Score-P's instrumenter arguments and installation for a CMake build, by "
                       "rules.\n\nCommands:\n");
    for (size_t i = 0; i < SR_COUNT(commands); i++) {
        sr_buffer_print(out, "  %-23s%s\n",
                        sr_text_format(out->arena, "%s %s", commands[i].name, commands[i].operands),
                        commands[i].summary);
    }
    sr_buffer_add(out,
                  "\nINPUT is a configured CMake build directory or a model file.\n"
                  "'scorep-rules COMMAND --help' lists a command's options, and 'scorep-rules --version' "
                  "gives the release.\n"
                  "Exit status: 0 done, 1 the answer is no, 2 the input or the command line is unusable.\n");
}

void sr_commands_help(sr_buffer *out, const sr_command_row *command) {
    if (!command) {
        describe_program(out);
        return;
    }
    sr_buffer_print(out, "Usage: scorep-rules %s [OPTION...] %s\n\n%s.\n", command->name, command->operands,
                    command->summary);
    sr_buffer_add(out, strstr(command->operands, "INPUT")
                           ? "INPUT is a configured CMake build directory or a model file.\n"
                           : "");
    sr_buffer_add(out,
                  strstr(command->operands, "FILE") ? "A folder stands for the *.rules files in it.\n" : "");
    sr_buffer_add(out, "\nOptions:\n");
    sr_options_describe(out, command->accepted | SR_ACCEPTS_HELP);
}
