/* Writing any bytes so that they stay text in the place where they go. */
#ifndef SR_SYSTEM_QUOTE_H
#define SR_SYSTEM_QUOTE_H

#include "lang/support/text.h"

/* Writes a JSON string with its quotes. A byte that is not UTF-8 becomes \u00NN, which is valid JSON. */
void sr_quote_json(sr_buffer *out, const char *text);

/* Writes a JSON list of strings, on one line. */
void sr_quote_json_list(sr_buffer *out, sr_strings texts);

/* Writes one quoted CMake argument, in which nothing is expanded. Semicolons still divide it as a list. */
void sr_quote_cmake(sr_buffer *out, const char *text);

/* Writes one word for a POSIX shell, with quotes only if it needs them. */
void sr_quote_shell(sr_buffer *out, const char *text);

/* Writes XML character data or an attribute's value, without quotes. A byte that is not UTF-8 becomes a
   numeric reference. */
void sr_quote_xml(sr_buffer *out, const char *text);

/* Writes text for a terminal. Control characters other than newline and tab become \xNN. */
void sr_quote_terminal(sr_buffer *out, const char *text);

/* Writes text as sr_quote_terminal does, but for a golden file, which is always UTF-8. Stored goldens hold a
   byte that is not UTF-8 as the character of the same number. */
void sr_quote_golden(sr_buffer *out, const char *text);

/* Returns what one of the functions above would write for the text. */
const char *sr_quote(sr_arena *arena, void (*quote)(sr_buffer *, const char *), const char *text);

/* Returns the words as one command line for a POSIX shell. */
const char *sr_quote_command(sr_arena *arena, sr_strings words);

/* Undoes sr_quote_command. It adds the words of a command line, reading quotes and backslashes as a POSIX
   shell does, but expands nothing. Returns false if a quote is left open, and still adds all words. */
bool sr_quote_split(sr_arena *arena, const char *line, sr_strings *words);

/* Returns the shell command that loads `modules`, which are names with spaces between them. */
const char *sr_quote_module_load(sr_arena *arena, const char *modules);

#endif
