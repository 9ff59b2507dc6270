/* The table of all commands. */
#ifndef SR_CLI_COMMANDS_H
#define SR_CLI_COMMANDS_H

#include "runtime/cli/command.h"

/* The commands are in the order of the help, and NULL follows the last. */
extern const sr_cli_command *const sr_cli_commands[];

/* Every command accepts this option. */
extern const sr_cli_option sr_cli_help_option;

/* Returns the command of that name, or NULL. */
const sr_cli_command *sr_cli_find_command(const char *name);

/* Returns all options that the command accepts, in the order of its help. */
sr_cli_options sr_cli_accepted_options(sr_arena *arena, const sr_cli_command *command);

#endif
