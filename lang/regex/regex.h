/* Regular expressions that only answer yes or no.

   An expression has a limited number of parts, counted with its repetitions written out. Compiling takes
   time in proportion to that number. Matching takes at most that number of steps for each byte of the text,
   and no memory that depends on the text. libc's regcomp and regexec promise neither.

   Texts are bytes, and classes such as [[:alpha:]] hold only ASCII, as in the C locale. */
#ifndef SR_REGEX_REGEX_H
#define SR_REGEX_REGEX_H

#include "lang/support/text.h"

enum { SR_REGEX_MOST_PARTS = 10000 };

typedef enum {
    /* POSIX extended expressions without back-references, and with GNU's \w \W \s \S \b \B \< \> \` \'.
       After a leading "(?i)", the case of ASCII letters does not matter. */
    SR_REGEX_POSIX,
    /* CMake's, which have no counts in braces and no named classes, and where `\` only quotes. */
    SR_REGEX_CMAKE
} sr_regex_dialect;

typedef struct sr_regex sr_regex;

/* Returns NULL for a bad expression, and then a whole message in `*problem`. */
const sr_regex *sr_regex_compile(sr_arena *arena, const char *expression, sr_regex_dialect dialect,
                                 const char **problem);

/* The message that sr_regex_compile would give, or NULL. It does not write out repetitions. */
const char *sr_regex_check(sr_arena *arena, const char *expression, sr_regex_dialect dialect);

/* Whether the expression matches anywhere in the text. */
bool sr_regex_matches(const sr_regex *regex, const char *text);

/* The number of parts, to which the memory of a compiled expression is proportional. */
size_t sr_regex_parts(const sr_regex *regex);

#endif
