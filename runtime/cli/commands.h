/* The commands.
   Each has a file of its own, fills `out`, and leaves its messages in the session's diagnostics. */
#ifndef SR_CLI_COMMANDS_H
#define SR_CLI_COMMANDS_H

#include "runtime/cli/options.h"

/* The exit status. */
typedef enum { SR_DONE, SR_ANSWER_IS_NO, SR_UNUSABLE } sr_status;

typedef struct {
    const sr_options *options;
    sr_session session;
    sr_buffer out;       /* Written to standard output at the end. */
    bool out_is_data;    /* It is for a program, and already quoted. Otherwise control characters are made
                            visible. */
    bool out_comes_last; /* It is a summary, which follows the messages. */
} sr_call;

typedef struct {
    const char *name;
    const char *operands; /* As the help shows them. */
    size_t least, most;
    unsigned accepted;
    sr_status (*run)(sr_call *call);
    const char *summary;
} sr_command_row;

/* NULL for an unknown name. */
const sr_command_row *sr_commands_find(const char *name);
sr_strings sr_commands_names(sr_arena *arena);

/* The help of one command or, for NULL, of the program. */
void sr_commands_help(sr_buffer *out, const sr_command_row *command);

/* SR_ANSWER_IS_NO if the session has reported an error, and SR_DONE otherwise. */
sr_status sr_call_verdict(const sr_call *call);

/* Replaces a file whole. Reports and returns false if it cannot. */
bool sr_call_save(sr_call *call, const char *path, const sr_buffer *contents);

/* Compiles the operands above all other rules, as examined files. Those of one folder form one layer.
   Without operands, --rules and -e are what is examined. */
bool sr_call_examine(sr_call *call);

sr_status sr_command_apply(sr_call *call);
sr_status sr_command_check(sr_call *call);
sr_status sr_command_disasm(sr_call *call);
sr_status sr_command_explain(sr_call *call);
sr_status sr_command_find(sr_call *call);
sr_status sr_command_fmt(sr_call *call);
sr_status sr_command_import(sr_call *call);
sr_status sr_command_layers(sr_call *call);
sr_status sr_command_run(sr_call *call);
sr_status sr_command_test(sr_call *call);

#endif
