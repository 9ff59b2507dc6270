/* Syntax errors in the user's terms: what was expected, and what was probably meant. */
#include <strings.h>

#include "lang/base/suggest.h"
#include "lang/syntax/reader.h"

#include "parser.h"

enum { LONGEST_QUOTE = 40 };

static const char *const outputs = "an output such as '--option', a component or 'warn \"text\"'";

/* What can follow a token that cannot end anything, or NULL for one that can. */
static const char *needed_after(const sr_reader *reader) {
    switch (reader->previous.kind) {
    case TOKEN_END: return "a rule";
    case TOKEN_ARROW: return outputs;
    case TOKEN_COMMA: return reader->after_arrow ? outputs : "a name";
    case TOKEN_ADAPT:
    case TOKEN_AND:
    case TOKEN_ASSIGN:
    case TOKEN_LABEL:
    case TOKEN_NOT:
    case TOKEN_OR: return "a condition";
    case TOKEN_OPEN: return "a condition or a name";
    case TOKEN_EQUAL:
    case TOKEN_UNEQUAL:
    case TOKEN_LESS:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_LIKE:
    case TOKEN_MATCHES:
    case TOKEN_IN: return "a \"string\", a number or a variable";
    case TOKEN_DEFINED:
    case TOKEN_DISABLE:
    case TOKEN_FLAG:
    case TOKEN_LET:
    case TOKEN_LIBRARY:
    case TOKEN_LINK:
    case TOKEN_USES:
    case TOKEN_VIA: return "a name";
    case TOKEN_ARG:
    case TOKEN_DROP:
    case TOKEN_FORCE:
    case TOKEN_WEAK: return "an --option";
    case TOKEN_NOTE:
    case TOKEN_WARN:
    case TOKEN_ERROR: return "a \"message\" in double quotes";
    case TOKEN_DIRECT: return "'link', 'library' or 'flag'";
    case TOKEN_EXCEPT: return "'via'";
    case TOKEN_PROGRAM: return "'uses'";
    case TOKEN_DECLARE: return "'option', 'component' or 'variable'";
    default: return NULL;
    }
}

/* What the statement so far needs once an operand is complete. */
static const char *needed_in_statement(const sr_reader *reader) {
    const sr_token *token = &reader->tree->tokens.items[reader->next - 1];
    int first = token->kind;
    int open = 0;
    size_t length = 0;
    while (token != reader->tree->tokens.items && (--token)->kind != TOKEN_END) {
        open += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        if (token->kind != TOKEN_COMMENT && token->kind != TOKEN_NEWLINE) {
            first = token->kind;
            length++;
        }
    }
    if (reader->after_arrow || first == TOKEN_DISABLE) {
        return "',' or the end of the line";
    }
    if (first == TOKEN_DECLARE) {
        return open > 0 ? "',' or ')'" : length == 2 ? "a name" : "an attribute or the end of the line";
    }
    if (first == TOKEN_LET && open <= 0) {
        return length == 2 ? "'='" : "'and', 'or' or the end of the line";
    }
    return open > 0 ? "')'" : "'and', 'or' or '=>'";
}

static const char *cmake_operator(const char *word) {
    static const char *const operators[][2] = {{"STREQUAL", "=="},
                                               {"EQUAL", "=="},
                                               {"VERSION_EQUAL", "=="},
                                               {"is", "=="},
                                               {"LESS", "<"},
                                               {"VERSION_LESS", "<"},
                                               {"VERSION_LESS_EQUAL", "<="},
                                               {"GREATER", ">"},
                                               {"VERSION_GREATER", ">"},
                                               {"VERSION_GREATER_EQUAL", ">="},
                                               {"IN_LIST", "in"},
                                               {"then", "=>"}};
    for (size_t i = 0; i < SR_COUNT(operators); i++) {
        if (strcasecmp(word, operators[i][0]) == 0) {
            return operators[i][1];
        }
    }
    return NULL;
}

static const char *nearest_keyword(const sr_reader *reader, sr_token token) {
    const char *keywords = reader->after_arrow ? "drop error force note skip uses warn weak"
                                               : "adapt always and arg declare defined direct disable except "
                                                 "flag in let library like link matches not or uses";
    return token.kind == TOKEN_NAME ? sr_suggest_nearest(sr_span_text(reader->arena, token.span),
                                                         sr_text_split(reader->arena, keywords, " "))
                                    : NULL;
}

static const char *advice(const sr_reader *reader, const char *found) {
    int kind = reader->current.kind;
    int before = reader->previous.kind;
    if (kind == TOKEN_EXCEPT) {
        return "; 'except via' follows only 'link', 'library' or 'flag', without 'direct'";
    }
    const char *keyword = cmake_operator(found);
    keyword = keyword ? keyword : nearest_keyword(reader, reader->previous);
    keyword = keyword ? keyword : nearest_keyword(reader, reader->current);
    if (keyword) {
        return sr_text_format(reader->arena, "; did you mean '%s'?", keyword);
    }
    if (kind == TOKEN_PATTERN && !reader->after_arrow && before != TOKEN_PATTERN) {
        return sr_text_format(reader->arena, "; write 'link %s' for a target, or quote it as text", found);
    }
    if (before == TOKEN_OPTION && (kind == TOKEN_ASSIGN || kind == TOKEN_NAME)) {
        return "; a value follows its option as '--option=value', without spaces";
    }
    if (kind == TOKEN_OPTION && !reader->after_arrow) {
        return needed_after(reader) ? "; write 'arg --option' to test it, or 'always => --option' to give it"
                                    : "";
    }
    if (kind == TOKEN_NOT && !needed_after(reader) && !reader->after_arrow) {
        return "; 'not' stands before a whole comparison, as in 'not \"A\" in LIST'";
    }
    return kind >= TOKEN_ADAPT && !reader->after_arrow && needed_after(reader)
               ? sr_text_format(reader->arena, "; a variable of that name is written '${%s}'", found)
               : "";
}

void sr_reader_unexpected(sr_reader *reader) {
    sr_span span = reader->current.span;
    const char *needed = needed_after(reader);
    needed = needed ? needed : needed_in_statement(reader);
    if (reader->current.kind == TOKEN_END) {
        span = (sr_span){span.source, reader->previous.span.offset + reader->previous.span.length, 0};
        sr_fail_at(reader->diagnostics, span, "expected %s before the end of the line", needed);
        return;
    }
    const char *found = sr_span_text(reader->arena, span);
    sr_fail_at(reader->diagnostics, span, "expected %s, found '%.*s'%s", needed, LONGEST_QUOTE, found,
               advice(reader, found));
}
