/* Terminated strings, and lists of them. Results live in the arena that is passed. */
#ifndef SR_SUPPORT_TEXT_H
#define SR_SUPPORT_TEXT_H

#include <stdbool.h>

#include "lang/support/buffer.h"

typedef SR_VECTOR(const char *) sr_strings;

char *sr_text_copy(sr_arena *arena, const char *text);

/* Returns a copy with its ASCII letters in lower case. */
char *sr_text_lower(sr_arena *arena, const char *text);

/* Returns a terminated copy of the `length` bytes at `start`. */
char *sr_text_slice(sr_arena *arena, const char *start, size_t length);

/* These return what printf and vprintf would print. */
const char *sr_text_format(sr_arena *arena, const char *format, ...) SR_PRINTF(2, 3);
const char *sr_text_vformat(sr_arena *arena, const char *format, va_list arguments) SR_PRINTF(2, 0);

/* Compares two texts. Either may be NULL, which equals only NULL. */
bool sr_text_equal(const char *left, const char *right);

/* These say whether the text begins with `prefix`, and whether it ends with `suffix`. */
bool sr_text_starts(const char *text, const char *prefix);
bool sr_text_ends(const char *text, const char *suffix);

/* Returns whether the whole text matches a shell glob. Unlike in a shell, a wildcard also matches "/" and a
   leading ".". */
bool sr_text_like(const char *text, const char *glob);

/* Returns whether the text matches any of the globs. */
bool sr_text_like_any(const char *text, sr_strings globs);

/* Replaces every `old`, which must not be empty. Returns `text` itself if there is none. */
const char *sr_text_replace(sr_arena *arena, const char *text, const char *old, const char *replacement);

/* Returns the pieces of the text between any of the characters in `separators`, without the empty ones. A
   NULL text has no pieces. */
sr_strings sr_text_split(sr_arena *arena, const char *text, const char *separators);

/* Returns the ending for a noun that follows `count`: "" for 1, and otherwise "s". */
const char *sr_text_plural(size_t count);

/* Adds the texts of `more` to `strings`. It copies only the pointers. */
void sr_strings_append(sr_arena *arena, sr_strings *strings, sr_strings more);

/* Returns the texts in one, with `separator` between each two. */
const char *sr_strings_join(sr_arena *arena, sr_strings strings, const char *separator);

/* Returns whether the list holds `text`, by looking at every entry. */
bool sr_strings_have(sr_strings strings, const char *text);

/* Returns those texts that match any of the globs, in their order. */
sr_strings sr_strings_matching(sr_arena *arena, sr_strings strings, sr_strings globs);

/* Returns whether a sorted list holds `text`, in logarithmic time. */
bool sr_strings_find(sr_strings sorted, const char *text);

/* Sorts the list by its bytes, and removes repeats. */
void sr_strings_sort_unique(sr_strings *strings);

#endif
