#include "lang/compile/nowarn.h"

#include "lang/domain/warning.h"

void sr_nowarn_read(const sr_syntax_tree *tree, sr_diagnostics *diagnostics) {
    sr_arena scratch = {0};
    size_t next = 0; /* The first statement that does not end before the token. */
    SR_EACH(token, tree->tokens) {
        if (tree->source->text[token->span.offset] != '#') {
            continue;
        }
        /* A statement's span takes in its line end, and so a comment at its end. */
        sr_span scope = {.source = tree->source, .offset = (uint32_t)tree->source->length};
        for (; next < tree->statements.count; next++) {
            sr_span statement = tree->statements.items[next].span;
            if (statement.offset + statement.length > token->span.offset) {
                scope = statement;
                break;
            }
        }
        sr_warning_comment comment = {sr_span_text(&scratch, token->span) + 1, token->span};
        sr_warning_read_comment(diagnostics, comment, scope);
    }
    sr_arena_free(&scratch);
}
