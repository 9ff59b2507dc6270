/* Diagnostics as a compiler prints them. */
#ifndef SR_REPORT_MESSAGES_H
#define SR_REPORT_MESSAGES_H

#include "lang/support/buffer.h"
#include "lang/support/diagnostics.h"

/* Writes each message once, with its line of the rules and the targets that it is about. The text is safe for
   a terminal. Writing stops after a limit, but the collection stays whole for the exit status, JSON and
   goldens. */
void sr_messages_write(sr_buffer *out, const sr_diagnostics *diagnostics, bool coloured);

/* Writes every message with its place, as JSON. */
void sr_messages_write_json(sr_buffer *out, const sr_diagnostics *diagnostics);

#endif
