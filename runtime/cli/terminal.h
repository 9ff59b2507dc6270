/* This is the only code that writes to standard output and standard error. */
#ifndef SR_CLI_TERMINAL_H
#define SR_CLI_TERMINAL_H

#include "lang/support/diagnostics.h"

/* Shows what is going on, in place of the previous activity, if standard error is a terminal. NULL clears the
   line. */
void sr_terminal_show_progress(const char *activity);

/* Writes to standard output. Control characters are made visible, except in data that goes to a file or a
   pipe. If the writing fails, reports that and returns false. */
bool sr_terminal_print_output(const sr_buffer *output, bool is_data, sr_diagnostics *diagnostics);

/* Prints the messages on standard error, and removes them from the list. */
void sr_terminal_flush_messages(sr_diagnostics *diagnostics);

#endif
