/* Deciding which line ends close a statement. */
#include "lang/syntax/reader.h"

#include "parser.h"

static bool joins_lines(int kind) {
    return kind == TOKEN_AND || kind == TOKEN_OR || kind == TOKEN_ARROW;
}

/* Such a token ends the statement before it even if that is unfinished, so that one slip hides no other. */
static bool starts_statement(int kind) {
    return kind == TOKEN_LABEL || kind == TOKEN_LET || kind == TOKEN_DISABLE || kind == TOKEN_DECLARE ||
           kind == TOKEN_ADAPT;
}

static bool track(sr_reader *reader, size_t *depth, const sr_token *token) {
    if (token->kind == TOKEN_OPEN && *depth == SR_MAX_NESTING) {
        return sr_fail_at(reader->diagnostics, token->span, "parentheses nest deeper than the limit of %d",
                          SR_MAX_NESTING);
    }
    if (token->kind == TOKEN_OPEN) {
        ++*depth;
    } else if (token->kind == TOKEN_CLOSE && *depth > 0) {
        --*depth;
    } else if (token->kind == TOKEN_ARROW) {
        *depth = 0;
    }
    return true;
}

bool sr_reader_end_statements(sr_reader *reader) {
    size_t depth = 0;
    sr_token *line_end = NULL; /* The first one since the last code. */
    int last = 0;
    SR_EACH(token, reader->tree->tokens) {
        if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_COMMENT) {
            line_end = !line_end && last && token->kind == TOKEN_NEWLINE ? token : line_end;
            continue;
        }
        bool continues = depth > 0 || joins_lines(last) || last == TOKEN_COMMA || joins_lines(token->kind);
        if (line_end && (!continues || starts_statement(token->kind))) {
            line_end->kind = TOKEN_END;
            depth = 0;
        }
        if (!track(reader, &depth, token)) {
            return false;
        }
        line_end = NULL;
        last = token->kind;
    }
    if (line_end) {
        line_end->kind = TOKEN_END;
    }
    return true;
}
