/* The text of --help. It is made from the descriptions of the commands and of their options. */
#ifndef SR_CLI_HELP_H
#define SR_CLI_HELP_H

#include "runtime/cli/command.h"

/* Writes the help of the whole program, which lists the commands. */
void sr_help_write_overview(sr_buffer *out);

/* Writes the help of one command, which lists its options. Those of Score-P come from the rules that the
   session asks for. */
void sr_help_write_command(sr_buffer *out, const sr_cli_command *command, const sr_session *session);

#endif
