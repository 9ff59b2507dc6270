#include "lang/syntax/reader.h"

#include <string.h>

#include "parser.h"

enum { MOST_ERRORS = 1000 };

bool sr_reader_is_hopeless(const sr_reader *reader) {
    return reader->diagnostics->errors - reader->errors_before >= MOST_ERRORS;
}

int sr_reader_take(sr_reader *reader, sr_span *span) {
    while (reader->next < reader->tree->tokens.count && !sr_reader_is_hopeless(reader)) {
        sr_token token = reader->tree->tokens.items[reader->next++];
        if (token.kind != TOKEN_COMMENT && token.kind != TOKEN_NEWLINE) {
            reader->previous = reader->current;
            reader->current = token;
            reader->after_arrow = reader->previous.kind == TOKEN_ARROW ||
                                  (reader->after_arrow && reader->previous.kind != TOKEN_END);
            *span = token.span;
            return token.kind;
        }
    }
    return 0;
}

sr_word sr_reader_word(sr_reader *reader, sr_span span) {
    return (sr_word){sr_span_text(reader->arena, span), span};
}

sr_word sr_reader_label(sr_reader *reader, sr_span span) {
    span.length = (uint32_t)strcspn(span.source->text + span.offset, " \t:");
    return sr_reader_word(reader, span);
}

sr_condition *sr_reader_condition(sr_reader *reader, sr_condition condition) {
    sr_condition *node = SR_NEW(reader->arena, sr_condition);
    *node = condition;
    return node;
}

/* Pairs of `not` cancel, and chains of `and` or `or` are one node: only parentheses make a tree deep. */
sr_condition *sr_reader_negate(sr_reader *reader, sr_span span, sr_condition *condition) {
    if (condition->kind == SR_CONDITION_NOT) {
        return condition->children.items[0];
    }
    sr_condition *node = sr_reader_condition(reader, (sr_condition){.kind = SR_CONDITION_NOT, .span = span});
    SR_PUSH(reader->arena, node->children, condition);
    return node;
}

sr_condition *sr_reader_join(sr_reader *reader, sr_condition_kind kind, sr_condition *left,
                             sr_condition *right) {
    sr_condition *node = left;
    if (left->kind != kind) {
        node = sr_reader_condition(reader, (sr_condition){.kind = kind});
        SR_PUSH(reader->arena, node->children, left);
    }
    SR_PUSH(reader->arena, node->children, right);
    node->span = sr_span_join(left->span, right->span);
    return node;
}

void sr_reader_add(sr_reader *reader, sr_statement statement) {
    SR_PUSH(reader->arena, reader->tree->statements, statement);
}

sr_syntax_tree *sr_syntax_parse(const sr_source *source, sr_diagnostics *diagnostics) {
    sr_reader reader = {.arena = diagnostics->arena,
                        .diagnostics = diagnostics,
                        .tree = SR_NEW(diagnostics->arena, sr_syntax_tree),
                        .errors_before = diagnostics->errors,
                        .current = {TOKEN_END, {source, 0, 0}}};
    reader.tree->source = source;
    sr_reader_scan(&reader);
    if (sr_reader_end_statements(&reader)) {
        sr_yyparse(&reader);
    }
    if (sr_reader_is_hopeless(&reader)) {
        sr_fail(diagnostics, "stopped reading '%s' after %d errors; is it a rules file?", source->name,
                MOST_ERRORS);
    }
    return reader.tree;
}
