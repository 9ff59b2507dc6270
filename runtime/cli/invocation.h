/* One use of a command: what it is given, where its output goes, and what several commands do alike. */
#ifndef SR_CLI_INVOCATION_H
#define SR_CLI_INVOCATION_H

#include "runtime/cli/options.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/session/session.h"

/* The values are the program's exit statuses, so a worse result has a higher one. */
typedef enum { SR_DONE, SR_ANSWER_IS_NO, SR_UNUSABLE } sr_exit_status;

/* A command prints nothing itself. It fills `out`, and leaves its messages in the session's diagnostics. */
typedef struct {
    sr_command_line line; /* The number of its operands has been checked. */
    sr_request request;   /* It holds what the shared options say. The session points to it. */
    sr_session session;   /* It has been started, and has gone through none of its stages. */
    sr_buffer out;        /* It is written to standard output when the command has ended. */
    /* `out` is meant for a program, and is already quoted. Otherwise control characters are made visible. */
    bool out_is_data;
    bool out_comes_last; /* `out` is a summary, which is printed after the messages and not before them. */
    int passed_status;   /* Unless it is 0, the program ends with this status of a user's command. */
} sr_invocation;

/* Returns SR_ANSWER_IS_NO if an error has been reported, and otherwise SR_DONE. */
sr_exit_status sr_invocation_status(const sr_invocation *invocation);

/* Returns what the session is to read for an INPUT. That is the operand itself, unless it is the folder of a
   golden case. Then the request becomes the one that `test` would make, except that a --scorep on the command
   line replaces those of the case. Reports and returns NULL on an error. */
const char *sr_invocation_prepare_input(sr_invocation *invocation, const char *operand);

/* Opens the session for an INPUT, plans, and returns the answer. Reports and returns NULL if there is none.
 */
sr_evaluation *sr_invocation_answer(sr_invocation *invocation, const char *operand);

/* Returns the status for the result of applying a plan, or of taking it back. */
sr_exit_status sr_invocation_status_of(sr_apply_result result);

/* Replaces a file that the user has named, whole or not at all. Reports a failure and returns false. */
bool sr_invocation_write_file(sr_invocation *invocation, const char *path, const sr_buffer *contents);

/* Any word after "--" may be an option that the rules declare, and only compiling them tells. A command that
   would not do so calls this. Reports and returns false if a short form is wrong. */
bool sr_invocation_check_short_forms(sr_invocation *invocation);

/* Returns whether the command line names any rules, as operands or by --rules or -e. */
bool sr_invocation_names_rules(const sr_invocation *invocation);

/* Compiles the session's rules with the files and folders of the operands above them, and marks those files
   as examined. Without operands it marks the rules of --rules and -e. Returns false if there are errors. */
bool sr_invocation_compile_operands(sr_invocation *invocation);

#endif
