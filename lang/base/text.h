/* Terminated strings, and lists of them. Results live in the arena that is passed. */
#ifndef SR_BASE_TEXT_H
#define SR_BASE_TEXT_H

#include <stdbool.h>

#include "lang/base/buffer.h"

typedef SR_VECTOR(const char *) sr_strings;

char *sr_text_copy(sr_arena *arena, const char *text);
char *sr_text_slice(sr_arena *arena, const char *start, size_t length);
const char *sr_text_format(sr_arena *arena, const char *format, ...) SR_PRINTF(2, 3);
const char *sr_text_vformat(sr_arena *arena, const char *format, va_list arguments) SR_PRINTF(2, 0);

/* Either side may be NULL, which equals only NULL. */
bool sr_text_equal(const char *left, const char *right);
bool sr_text_starts(const char *text, const char *prefix);
bool sr_text_ends(const char *text, const char *suffix);

/* fnmatch, where `*` crosses `/`. */
bool sr_text_like(const char *text, const char *glob);

/* Replaces every `old`, which must not be empty. Returns `text` itself if there is none. */
const char *sr_text_replace(sr_arena *arena, const char *text, const char *old, const char *replacement);

/* The pieces between any of the `separators`, without empty ones. NULL has no pieces. */
sr_strings sr_text_split(sr_arena *arena, const char *text, const char *separators);

/* "s" unless `count` is 1. */
const char *sr_text_plural(size_t count);

/* Shares the texts, and does not copy them. */
void sr_strings_append(sr_arena *arena, sr_strings *strings, sr_strings more);

const char *sr_strings_join(sr_arena *arena, sr_strings strings, const char *separator);
bool sr_strings_have(sr_strings strings, const char *text);

/* The same for a sorted list, in logarithmic time. */
bool sr_strings_find(sr_strings sorted, const char *text);

/* Sorts by bytes and removes repeats. */
void sr_strings_sort(sr_strings *strings);

#endif
