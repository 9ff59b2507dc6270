#include "runtime/cli/commands.h"

#include <string.h>

/* Each row stands for an sr_cli_command that the file of the command's name defines. */
#define COMMANDS(X)                                                                                          \
    X(sr_cli_run)                                                                                            \
    X(sr_cli_apply)                                                                                          \
    X(sr_cli_status)                                                                                         \
    X(sr_cli_profile)                                                                                        \
    X(sr_cli_exec)                                                                                           \
    X(sr_cli_env)                                                                                            \
    X(sr_cli_tune)                                                                                           \
    X(sr_cli_explain)                                                                                        \
    X(sr_cli_find)                                                                                           \
    X(sr_cli_import)                                                                                         \
    X(sr_cli_test)                                                                                           \
    X(sr_cli_diff)                                                                                           \
    X(sr_cli_eval)                                                                                           \
    X(sr_cli_check)                                                                                          \
    X(sr_cli_fmt)                                                                                            \
    X(sr_cli_rules)                                                                                          \
    X(sr_cli_layers)                                                                                         \
    X(sr_cli_disasm)

#define DECLARE(command) extern const sr_cli_command command;
COMMANDS(DECLARE)

#define ADDRESS(command) &(command),
const sr_cli_command *const sr_cli_commands[] = {COMMANDS(ADDRESS) NULL};

const sr_cli_option sr_cli_help_option = {.name = "help", .letter = 'h', .help = "show this"};

const sr_cli_command *sr_cli_find_command(const char *name) {
    for (size_t i = 0; sr_cli_commands[i]; i++) {
        if (strcmp(sr_cli_commands[i]->name, name) == 0) {
            return sr_cli_commands[i];
        }
    }
    return NULL;
}

sr_cli_options sr_cli_accepted_options(sr_arena *arena, const sr_cli_command *command) {
    sr_cli_options accepted = {0};
    for (size_t i = 0; i < SR_CLI_MAX_OWN_OPTIONS && command->own_options[i]; i++) {
        SR_PUSH(arena, accepted, command->own_options[i]);
    }
    sr_request_options_list(arena, command->shared_options, &accepted);
    SR_PUSH(arena, accepted, &sr_cli_help_option);
    return accepted;
}
