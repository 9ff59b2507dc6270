/* Writing any bytes so that they stay text in the place where they go. */
#ifndef SR_SYSTEM_QUOTE_H
#define SR_SYSTEM_QUOTE_H

#include "lang/support/text.h"

/* A JSON string with its quotes. A byte that is not UTF-8 becomes \u00NN, so that the JSON stays valid. */
void sr_quote_json(sr_buffer *out, const char *text);

/* A JSON list of strings, on one line. */
void sr_quote_json_list(sr_buffer *out, sr_strings texts);

/* One quoted CMake argument, in which nothing is expanded. Semicolons still divide it as a list. */
void sr_quote_cmake(sr_buffer *out, const char *text);

/* One word for a POSIX shell, quoted only if it needs to be. */
void sr_quote_shell(sr_buffer *out, const char *text);

/* XML character data or an attribute's value, without quotes. A byte that is not UTF-8 becomes &#N;. */
void sr_quote_xml(sr_buffer *out, const char *text);

/* Text for a terminal: control characters other than newline and tab become \xNN. Other bytes stay. */
void sr_quote_terminal(sr_buffer *out, const char *text);

/* The same for a golden file, which is always UTF-8. Stored goldens hold a byte that is not UTF-8 as the
   character of the same number. */
void sr_quote_golden(sr_buffer *out, const char *text);

/* The result of one of the above, as a string. */
const char *sr_quote(sr_arena *arena, void (*quote)(sr_buffer *, const char *), const char *text);

/* The words as a shell would need them, with spaces between. */
const char *sr_quote_command(sr_arena *arena, sr_strings words);

/* Splits a command line as a POSIX shell would, with quotes and backslashes but no expansion.
   Returns false if a quote is left open; the words so far are still added. */
bool sr_quote_split(sr_arena *arena, const char *line, sr_strings *words);

#endif
