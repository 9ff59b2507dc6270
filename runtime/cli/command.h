/* What a command is. To add one, write a file like run.c that defines an sr_cli_command with its options, and
   name it in the table of commands.c and in CMakeLists.txt. */
#ifndef SR_CLI_COMMAND_H
#define SR_CLI_COMMAND_H

#include "runtime/cli/invocation.h"
#include "runtime/cli/request_options.h"

enum { SR_CLI_MAX_OWN_OPTIONS = 12 };

typedef struct {
    const char *name;
    const char *summary;  /* It is one line of help, which starts with a capital and has no full stop. */
    const char *operands; /* The help shows them like this. */
    size_t min_operands, max_operands;
    const sr_cli_option *own_options[SR_CLI_MAX_OWN_OPTIONS];
    sr_option_groups shared_options;
    sr_exit_status (*run)(sr_invocation *invocation);
} sr_cli_command;

#endif
