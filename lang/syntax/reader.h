/* The state of reading one file, and the parser's way through its tokens. Private to lang/syntax. */
#ifndef SR_SYNTAX_READER_H
#define SR_SYNTAX_READER_H

#include "lang/syntax/tree.h"

/* A file with this many errors is probably no rules file, and is not read any further. */
enum { SR_MAX_SYNTAX_ERRORS = 1000 };

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    sr_syntax_tree *tree; /* The result, which grows as the file is read. */
    size_t errors_before; /* How many errors `diagnostics` held before this file. */
    size_t next;          /* The index of the first token that the parser has not taken. */
    sr_token current;     /* The token that the parser took last. */
    sr_token previous;    /* The one that it took before that. */
    bool in_outputs;      /* Whether `current` stands after the "=>" of its statement. */
} sr_reader;

/* Returns whether this file has reached SR_MAX_SYNTAX_ERRORS. */
bool sr_reader_has_too_many_errors(const sr_reader *reader);

/* Returns whether a kind of token is one that the parser never sees: a comment, or a line end that closes no
   statement. */
bool sr_token_is_layout(int kind);

/* Returns the kind of the parser's next token, and stores its place. Returns 0 at the end of the file, and
   after too many errors. */
int sr_reader_take(sr_reader *reader, sr_span *span);

#endif
