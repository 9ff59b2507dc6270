/* Taking a token's text apart into literal pieces and ${NAME} references. */
#include <string.h>

#include "lang/syntax/reader.h"

/* Each piece copies the text before it when the string is built. */
enum { MOST_VALUES = 100 };

static sr_span part(sr_span whole, size_t start, size_t length) {
    return (sr_span){whole.source, whole.offset + (uint32_t)start, (uint32_t)length};
}

static sr_operand *new_operand(sr_reader *reader, sr_operand_kind kind, sr_span span) {
    sr_operand *operand = SR_NEW(reader->arena, sr_operand);
    *operand = (sr_operand){.kind = kind, .span = span};
    return operand;
}

static void add_name(sr_reader *reader, sr_operand *operand, sr_span span) {
    SR_PUSH(reader->arena, operand->pieces, (sr_piece){true, sr_reader_word(reader, span)});
}

static void add_literal(sr_reader *reader, sr_operand *operand, sr_buffer *literal) {
    SR_PUSH(reader->arena, operand->pieces, (sr_piece){false, {sr_buffer_text(literal), operand->span}});
    *literal = (sr_buffer){.arena = reader->arena};
}

sr_operand *sr_reader_name(sr_reader *reader, sr_span span) {
    bool braced = span.source->text[span.offset] == '$';
    sr_operand *operand = new_operand(reader, braced ? SR_OPERAND_BRACED : SR_OPERAND_NAME, span);
    add_name(reader, operand, braced ? part(span, 2, span.length - 3) : span);
    return operand;
}

/* The length of the name after the "${" at `at`, or 0 after reporting why there is none. */
static size_t reference_length(sr_reader *reader, sr_span span, const char *text, size_t at) {
    size_t length = strcspn(text + at + 2, "${} \t\"");
    if (length == 0 || text[at + 2 + length] != '}') {
        sr_fail_at(reader->diagnostics, part(span, at, 2),
                   "'${' needs one name and a '}'; for the characters themselves, write '\\${'");
        return 0;
    }
    return length;
}

/* Quotes only group, so that `--opari="a b"` and `--opari=a` are read alike. */
sr_operand *sr_reader_text(sr_reader *reader, sr_span span) {
    sr_operand *operand = new_operand(reader, SR_OPERAND_TEXT, span);
    const char *text = sr_span_text(reader->arena, span);
    sr_buffer literal = {.arena = reader->arena};
    bool quoted = false;
    size_t values = 0;
    for (size_t at = 0; text[at] && !sr_reader_is_hopeless(reader); at++) {
        size_t length = sr_text_starts(text + at, "${") ? reference_length(reader, span, text, at) : 0;
        if (length > 0 && ++values > MOST_VALUES) {
            sr_fail_at(reader->diagnostics, span, "this string holds more values than the limit of %d",
                       MOST_VALUES);
            break;
        }
        if (length > 0) {
            if (literal.length > 0) {
                add_literal(reader, operand, &literal);
            }
            add_name(reader, operand, part(span, at + 2, length));
            at += length + 2;
        } else if (sr_text_starts(text + at, "$ENV{")) {
            sr_fail_at(reader->diagnostics, part(span, at, 5),
                       "write '${env.NAME}' for an environment variable");
        } else if (text[at] == '"') {
            quoted = !quoted;
        } else {
            at += quoted && text[at] == '\\' && text[at + 1] && strchr("\"\\$", text[at + 1]);
            sr_buffer_add_char(&literal, text[at]);
        }
    }
    if (literal.length > 0 || operand->pieces.count == 0) {
        add_literal(reader, operand, &literal);
    }
    return operand;
}

sr_option_use *sr_reader_option(sr_reader *reader, sr_span span) {
    const char *text = sr_span_text(reader->arena, span);
    size_t end = strcspn(text, "=");
    /* The lexer has reported other dashes than "--". Mend them, so that the name is still checked. */
    size_t start = 0;
    while (text[start] == '-' || (unsigned char)text[start] >= 0x80) {
        start++;
    }
    sr_option_use *option = SR_NEW(reader->arena, sr_option_use);
    option->span = span;
    option->name = sr_text_format(reader->arena, "--%.*s", (int)(end - start), text + start);
    option->value = text[end] ? sr_reader_text(reader, part(span, end + 1, span.length - end - 1)) : NULL;
    return option;
}
