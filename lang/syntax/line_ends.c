#include "lang/syntax/line_ends.h"

#include "parser.h"

/* Returns whether a statement goes on over a line end on either side of this kind of token. */
static bool joins_lines(int kind) {
    return kind == TOKEN_AND || kind == TOKEN_OR || kind == TOKEN_ARROW;
}

/* Returns whether this kind of token can only stand at the start of a statement. */
static bool starts_statement(int kind) {
    return kind == TOKEN_LABEL || kind == TOKEN_LET || kind == TOKEN_DISABLE || kind == TOKEN_DECLARE ||
           kind == TOKEN_ADAPT || kind == TOKEN_LIST;
}

/* Returns whether an item of some list must follow this kind of token. */
static bool precedes_item(int kind) {
    return kind == TOKEN_COMMA || kind == TOKEN_LIST_IS || kind == TOKEN_LIST_GAINS;
}

/* Returns whether a line end between the kinds of token `before` and `after` closes a statement. */
static bool closes_statement(int before, int after, size_t open_parentheses) {
    /* This closes even an unfinished statement, so that a mistake in it does not hide one in the next. */
    if (starts_statement(after)) {
        return true;
    }
    return open_parentheses == 0 && !precedes_item(before) && !joins_lines(before) && !joins_lines(after);
}

/* Returns how many parentheses are open after a token, given how many were before it. An arrow cannot stand
   inside any, so one that was left open does not reach beyond it. */
static size_t open_after(int kind, size_t open_parentheses) {
    if (kind == TOKEN_OPEN) {
        return open_parentheses + 1;
    }
    if (kind == TOKEN_CLOSE && open_parentheses > 0) {
        return open_parentheses - 1;
    }
    if (kind == TOKEN_ARROW) {
        return 0;
    }
    return open_parentheses;
}

bool sr_line_ends_mark(sr_tokens *tokens, sr_diagnostics *diagnostics) {
    size_t open_parentheses = 0;
    const sr_token *last_code = NULL; /* The last token that was no comment and no line end. */
    sr_token *line_end = NULL;        /* The first line end since then. */
    SR_EACH(token, *tokens) {
        if (token->kind == TOKEN_NEWLINE && last_code && !line_end) {
            line_end = token;
        }
        if (sr_token_is_layout(token->kind)) {
            continue;
        }
        if (line_end && closes_statement(last_code->kind, token->kind, open_parentheses)) {
            line_end->kind = TOKEN_END;
            open_parentheses = 0;
        }
        open_parentheses = open_after(token->kind, open_parentheses);
        if (open_parentheses > SR_MAX_NESTING) {
            return sr_fail_at(diagnostics, token->span, "parentheses nest deeper than the limit of %d",
                              SR_MAX_NESTING);
        }
        line_end = NULL;
        last_code = token;
    }
    if (line_end) {
        line_end->kind = TOKEN_END;
    }
    return true;
}
