#include "lang/syntax/operands.h"

#include <string.h>

#include "lang/syntax/nodes.h"

/* The references in one string are limited, because the VM copies the text so far for each piece. */
enum { MAX_REFERENCES = 100 };

/* Returns `length` bytes of a span, from `start` bytes into it. */
static sr_span part_of(sr_span whole, size_t start, size_t length) {
    return (sr_span){whole.source, whole.offset + (uint32_t)start, (uint32_t)length};
}

static sr_operand *new_operand(sr_reader *reader, sr_operand_kind kind, sr_span span) {
    sr_operand *operand = SR_NEW(reader->arena, sr_operand);
    *operand = (sr_operand){.kind = kind, .span = span};
    return operand;
}

static void add_name(sr_reader *reader, sr_operand *operand, sr_span name) {
    sr_piece piece = {.is_name = true, .word = sr_node_lexeme(reader->arena, name)};
    SR_PUSH(reader->arena, operand->pieces, piece);
}

/* Adds the text that `literal` has gathered as a piece, and empties `literal`. */
static void add_literal(sr_reader *reader, sr_operand *operand, sr_buffer *literal) {
    sr_piece piece = {.is_name = false, .word = {sr_buffer_text(literal), operand->span}};
    SR_PUSH(reader->arena, operand->pieces, piece);
    *literal = (sr_buffer){.arena = reader->arena};
}

sr_operand *sr_operand_read_name(sr_reader *reader, sr_span span) {
    sr_operand *operand = new_operand(reader, SR_OPERAND_NAME, span);
    sr_span name = span;
    if (span.source->text[span.offset] == '$') {
        operand->kind = SR_OPERAND_BRACED;
        name = part_of(span, strlen("${"), span.length - strlen("${}"));
    }
    add_name(reader, operand, name);
    return operand;
}

/* If a reference ${NAME} starts at text[at], returns the length of its name. Otherwise returns 0, and reports
   a "${" that starts no proper reference. `text` is the text of `span`. */
static size_t referenced_name_length(sr_reader *reader, sr_span span, const char *text, size_t at) {
    if (!sr_text_starts(text + at, "${")) {
        return 0;
    }
    const char *name = text + at + strlen("${");
    size_t length = strcspn(name, "${} \t\"");
    if (length == 0 || name[length] != '}') {
        sr_fail_at(reader->diagnostics, part_of(span, at, strlen("${")),
                   "'${' needs one name and a '}'; for the characters themselves, write '\\${'");
        return 0;
    }
    return length;
}

/* A backslash escapes only these three characters. Before any other it stands for itself, which keeps regular
   expressions readable. */
static bool starts_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '"' || text[1] == '\\' || text[1] == '$');
}

sr_operand *sr_operand_read_text(sr_reader *reader, sr_span span) {
    sr_operand *operand = new_operand(reader, SR_OPERAND_TEXT, span);
    const char *text = sr_span_text(reader->arena, span);
    sr_buffer literal = {.arena = reader->arena};
    bool in_quotes = false;
    size_t references = 0;
    size_t at = 0;
    while (text[at] && !sr_reader_has_too_many_errors(reader)) {
        size_t name_length = referenced_name_length(reader, span, text, at);
        if (name_length > 0 && references == MAX_REFERENCES) {
            sr_fail_at(reader->diagnostics, span, "this string holds more values than the limit of %d",
                       MAX_REFERENCES);
            break;
        }
        if (name_length > 0) {
            if (literal.length > 0) {
                add_literal(reader, operand, &literal);
            }
            add_name(reader, operand, part_of(span, at + strlen("${"), name_length));
            references++;
            at += name_length + strlen("${}");
        } else if (sr_text_starts(text + at, "$ENV{")) {
            sr_fail_at(reader->diagnostics, part_of(span, at, strlen("$ENV{")),
                       "write '${env.NAME}' for an environment variable");
            at++;
        } else if (text[at] == '"') {
            in_quotes = !in_quotes;
            at++;
        } else if (in_quotes && starts_escape(text + at)) {
            sr_buffer_add_char(&literal, text[at + 1]);
            at += 2;
        } else {
            sr_buffer_add_char(&literal, text[at]);
            at++;
        }
    }
    /* Every operand has a piece, so the empty string has an empty one. */
    if (literal.length > 0 || operand->pieces.count == 0) {
        add_literal(reader, operand, &literal);
    }
    return operand;
}

sr_option_use *sr_operand_read_option(sr_reader *reader, sr_span span) {
    const char *text = sr_span_text(reader->arena, span);
    /* The lexer has reported a single or typographic dash. Any dashes count as "--" here, so that the name is
       still checked. */
    size_t name_start = 0;
    while (text[name_start] == '-' || (unsigned char)text[name_start] >= 0x80) {
        name_start++;
    }
    size_t name_end = strcspn(text, "=");
    sr_option_use *option = SR_NEW(reader->arena, sr_option_use);
    option->span = span;
    option->name = sr_text_format(reader->arena, "--%.*s", (int)(name_end - name_start), text + name_start);
    if (text[name_end] == '=') {
        size_t value_start = name_end + 1;
        option->value = sr_operand_read_text(reader, part_of(span, value_start, span.length - value_start));
    }
    return option;
}
