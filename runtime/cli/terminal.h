/* The only code that prints. */
#ifndef SR_CLI_TERMINAL_H
#define SR_CLI_TERMINAL_H

#include "lang/support/diagnostics.h"

/* Shows on standard error, if that is a terminal, what is going on. NULL clears it. */
void sr_terminal_progress(const char *activity);

/* Reports and returns false if standard output cannot be written. */
bool sr_terminal_result(const sr_buffer *result, bool is_data, sr_diagnostics *diagnostics);

/* Prints the diagnostics on standard error, and then forgets them. */
void sr_terminal_messages(sr_diagnostics *diagnostics);

#endif
