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

void sr_soft_keywords_mark(sr_tokens *tokens) {
    sr_token *previous = NULL;
    bool in_condition = true;
    SR_EACH(token, *tokens) {
        if (sr_token_is_layout(token->kind)) {
            continue;
        }
        if (token->kind == TOKEN_END) {
            in_condition = true;
        } else if (token->kind == TOKEN_DECLARE || token->kind == TOKEN_ARROW) {
            in_condition = false;
        } else if (previous && in_condition) {
            mark_in_condition(previous, token);
        }
        previous = token;
    }
}
