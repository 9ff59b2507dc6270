/* What the lexer, the parser and their helpers share while they read one file. Private to lang/syntax. */
#ifndef SR_SYNTAX_READER_H
#define SR_SYNTAX_READER_H

#include "lang/syntax/tree.h"

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    sr_syntax_tree *tree;
    size_t errors_before;       /* In `diagnostics`, from other files. */
    uint32_t offset;            /* The lexer's place. */
    int last_code;              /* The kind of the lexer's last token but comments and line ends. */
    size_t next;                /* The parser's place among the tokens. */
    sr_token current, previous; /* The last two that the parser took. */
    bool after_arrow;           /* Whether `current` is among a rule's outputs. */
} sr_reader;

/* lexer.l: fills the tree's tokens. */
void sr_reader_scan(sr_reader *reader);

/* statements.c: turns the line ends that close a statement into TOKEN_END.
   Returns false if parentheses nest too deeply to go on. */
bool sr_reader_end_statements(sr_reader *reader);

/* mistakes.c: reports that the parser cannot take `current`. */
void sr_reader_unexpected(sr_reader *reader);

/* reader.c: whether the file has so many errors that it is probably no rules file. */
bool sr_reader_is_hopeless(const sr_reader *reader);

/* reader.c: the next token for the parser, or 0 at the end. */
int sr_reader_take(sr_reader *reader, sr_span *span);

/* reader.c: nodes. */
sr_word sr_reader_word(sr_reader *reader, sr_span span);
sr_word sr_reader_label(sr_reader *reader, sr_span span);
sr_condition *sr_reader_condition(sr_reader *reader, sr_condition condition);
sr_condition *sr_reader_negate(sr_reader *reader, sr_span span, sr_condition *condition);
sr_condition *sr_reader_join(sr_reader *reader, sr_condition_kind kind, sr_condition *left,
                             sr_condition *right);
void sr_reader_add(sr_reader *reader, sr_statement statement);

/* operand.c: operands from the text of a token. */
sr_operand *sr_reader_name(sr_reader *reader, sr_span span);
sr_operand *sr_reader_text(sr_reader *reader, sr_span span);
sr_option_use *sr_reader_option(sr_reader *reader, sr_span span);

#endif
