#include "lang/syntax/reader.h"

#include "parser.h"

bool sr_reader_has_too_many_errors(const sr_reader *reader) {
    return reader->diagnostics->errors - reader->errors_before >= SR_MAX_SYNTAX_ERRORS;
}

bool sr_token_is_layout(int kind) {
    return kind == TOKEN_COMMENT || kind == TOKEN_NEWLINE;
}

int sr_reader_take(sr_reader *reader, sr_span *span) {
    const sr_tokens *tokens = &reader->tree->tokens;
    while (reader->next < tokens->count && sr_token_is_layout(tokens->items[reader->next].kind)) {
        reader->next++;
    }
    if (reader->next == tokens->count || sr_reader_has_too_many_errors(reader)) {
        return 0;
    }
    reader->previous = reader->current;
    reader->current = tokens->items[reader->next++];
    if (reader->previous.kind == TOKEN_ARROW) {
        reader->in_outputs = true;
    } else if (reader->previous.kind == TOKEN_END) {
        reader->in_outputs = false;
    }
    *span = reader->current.span;
    return reader->current.kind;
}
