#include "lang/syntax/soft_keywords.h"

#include <string.h>

#include "lang/syntax/reader.h"

#include "parser.h"

static bool is_word(const sr_token *token, const char *word) {
    return token->kind == TOKEN_NAME && token->span.length == strlen(word) &&
           sr_text_starts(token->span.source->text + token->span.offset, word);
}

static bool is_value(const sr_token *token) {
    return token->kind == TOKEN_NAME || token->kind == TOKEN_BRACED || token->kind == TOKEN_STRING ||
           token->kind == TOKEN_NUMBER;
}

/* Looks at two neighbours in a condition, where a name never follows a value. */
static void mark_in_condition(sr_token *first, sr_token *second) {
    if (is_word(first, "any") && is_word(second, "lang")) {
        first->kind = TOKEN_ANY;
    } else if (is_value(first) && is_word(second, "under")) {
        second->kind = TOKEN_UNDER;
    }
}

/* Looks at two neighbours among outputs, where a name stands alone between commas, or after `uses`. */
static void mark_in_outputs(sr_token *first, sr_token *second) {
    if (first->kind == TOKEN_SKIP && is_word(second, "source")) {
        second->kind = TOKEN_SOURCE;
    } else if (first->kind == TOKEN_DROP && is_word(second, "setenv")) {
        second->kind = TOKEN_SETENV;
    } else if (is_word(first, "setenv") && is_value(second)) {
        first->kind = TOKEN_SETENV;
    } else if (is_word(first, "also") && second->kind != TOKEN_COMMA) {
        first->kind = TOKEN_ALSO;
    } else if (is_word(first, "avoid") && is_value(second)) {
        first->kind = TOKEN_AVOID;
    }
}

void sr_soft_keywords_mark(sr_tokens *tokens) {
    sr_token *previous = NULL;
    enum { IN_CONDITION, IN_DECLARATION, IN_OUTPUTS } part = IN_CONDITION;
    SR_EACH(token, *tokens) {
        if (sr_token_is_layout(token->kind)) {
            continue;
        }
        if (token->kind == TOKEN_END) {
            part = IN_CONDITION;
        } else if (token->kind == TOKEN_DECLARE) {
            part = IN_DECLARATION;
        } else if (token->kind == TOKEN_ARROW) {
            part = IN_OUTPUTS;
        } else if (previous && previous->kind == TOKEN_DECLARE && is_word(token, "installation")) {
            token->kind = TOKEN_INSTALLATION;
        } else if (previous && part == IN_CONDITION) {
            mark_in_condition(previous, token);
        } else if (previous && part == IN_OUTPUTS) {
            mark_in_outputs(previous, token);
        }
        previous = token;
    }
}

/* Whether a test can start after these tokens. */
static bool awaits_test(const sr_tokens *before) {
    if (before->count == 0) {
        return true;
    }
    switch (before->items[before->count - 1].kind) {
    case TOKEN_ADAPT:
    case TOKEN_AND:
    case TOKEN_ASSIGN:
    case TOKEN_DIRECT:
    case TOKEN_LABEL:
    case TOKEN_NEWLINE:
    case TOKEN_NOT:
    case TOKEN_OPEN:
    case TOKEN_OR: return true;
    default: return false;
    }
}

/* Whether the text starts with something that can follow the name of a variable, or with a mistake for it
   that the lexer knows, such as "&&". */
static bool can_follow_variable(const char *text) {
    static const char *const operators[] = {"and", "AND", "or", "OR", "like", "matches", "in", "under"};
    size_t word_length = strcspn(text, " \t\f\v\n(\"#$@\xC2\xE2");
    for (size_t i = 0; i < SR_COUNT(operators); i++) {
        if (strlen(operators[i]) == word_length && sr_text_starts(text, operators[i])) {
            return true;
        }
    }
    return !*text || (strchr("\n#=!<>),&|;", *text) && !sr_text_starts(text, "<lang>"));
}

int sr_soft_keywords_read_evidence(const sr_tokens *before, const char *word, const char *rest) {
    bool follows_direct = before->count > 0 && before->items[before->count - 1].kind == TOKEN_DIRECT;
    if (!follows_direct && (!awaits_test(before) || can_follow_variable(rest))) {
        return TOKEN_NAME;
    }
    if (sr_text_starts(word, "calls")) {
        return TOKEN_CALLS;
    }
    if (sr_text_starts(word, "defines")) {
        return TOKEN_DEFINES;
    }
    return TOKEN_MENTIONS;
}
