/* A source as the row of its words and signs, without comments and strings. Private to runtime/evidence.

   Nothing is preprocessed, so both branches of an #if count. Spaces only part words, and so these are alike:

       #pragma omp parallel        # pragma omp \
                                       parallel                                                            */
#ifndef SR_EVIDENCE_TOKENS_H
#define SR_EVIDENCE_TOKENS_H

#include <stdint.h>

#include "lang/support/text.h"

/* How a file is written. The first is also for C++, CUDA and HIP. */
typedef enum { SR_DIALECT_C, SR_DIALECT_FREE_FORTRAN, SR_DIALECT_FIXED_FORTRAN, SR_DIALECT_COUNT } sr_dialect;

/* A word of letters, digits and "_", or one other character. The text is "" at the end of a directive or of a
   statement of Fortran, which no phrase reaches across. */
typedef struct {
    const char *text;
    uint32_t line;
} sr_source_token;

/* A file that a source asks for. */
typedef struct {
    const char *name;
    bool is_quoted; /* It is looked for beside the source first. */
} sr_include;

typedef struct {
    sr_arena *arena;
    SR_VECTOR(sr_source_token) tokens;
    SR_VECTOR(sr_include) includes;
    /* The rest is the state of the functions below. */
    bool folds_case; /* Words are turned into lower case. */
    uint32_t line;   /* That of the characters that come next. */
    char *room;      /* Where the next character goes. Each byte of the source has enough room. */
    bool in_word;
} sr_source_tokens;

/* Splits a terminated text whose lines end in "\n". */
sr_source_tokens sr_tokens_split(sr_arena *arena, const char *text, sr_dialect dialect);

/* The rest is for the two files that know the dialects. */

void sr_tokens_split_c(sr_source_tokens *out, const char *text);
void sr_tokens_split_fortran(sr_source_tokens *out, const char *text, bool is_fixed);

bool sr_tokens_is_word_character(char character);

/* Adds one character of code. A space only ends the current word. */
void sr_tokens_add(sr_source_tokens *out, char character);

/* Adds a token that the source does not spell so. It keeps the pointer. */
void sr_tokens_add_whole(sr_source_tokens *out, const char *text);

/* Ends a directive or a statement. */
void sr_tokens_end_statement(sr_source_tokens *out);

/* Whether the last token but `skipped` has this text. All before the first count as "". */
bool sr_tokens_last_is(const sr_source_tokens *out, size_t skipped, const char *text);

/* Reads the name of an included file, from its opening quote or "<". Its words count as code. Returns what
   follows it. */
const char *sr_tokens_read_include(sr_source_tokens *out, const char *text);

#endif
