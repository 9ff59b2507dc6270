#include "lang/syntax/format.h"

#include <string.h>

#include "parser.h"

typedef struct {
    sr_buffer out;
    size_t line_ends; /* Seen since the last token that was written. */
    size_t depth;
    int first; /* The statement's first kind of token, or 0 between statements. */
    int last;
} formatter;

static const char *spelling(sr_arena *arena, const sr_token *token) {
    switch (token->kind) {
    case TOKEN_AND: return "and";
    case TOKEN_OR: return "or";
    case TOKEN_NOT: return "not";
    case TOKEN_DEFINED: return "defined";
    default: break;
    }
    const char *text = sr_span_text(arena, token->span);
    if (token->kind == TOKEN_LABEL) {
        return sr_text_format(arena, "%.*s:", (int)strcspn(text, " \t:"), text);
    }
    size_t length = strlen(text);
    while (token->kind == TOKEN_COMMENT && strchr(" \t", text[length - 1])) {
        length--;
    }
    return sr_text_slice(arena, text, length);
}

static const char *gap(const formatter *state, int kind) {
    if (kind == TOKEN_COMMENT) {
        return "  ";
    }
    bool opens_attribute = kind == TOKEN_OPEN && state->first == TOKEN_DECLARE;
    return kind == TOKEN_COMMA || kind == TOKEN_CLOSE || state->last == TOKEN_OPEN || opens_attribute ? ""
                                                                                                      : " ";
}

static void start_line(formatter *state) {
    if (state->out.length > 0) {
        sr_buffer_add(&state->out, state->line_ends > 1 && !state->first ? "\n\n" : "\n");
    }
    for (size_t level = 0; state->first && (level == 0 || level < state->depth); level++) {
        sr_buffer_add(&state->out, "    ");
    }
}

static void write_token(formatter *state, const sr_token *token) {
    state->depth -= token->kind == TOKEN_CLOSE;
    if (state->line_ends > 0) {
        start_line(state);
    } else {
        sr_buffer_add(&state->out, gap(state, token->kind));
    }
    sr_buffer_add(&state->out, spelling(state->out.arena, token));
    state->depth += token->kind == TOKEN_OPEN;
    state->line_ends = 0;
    state->last = token->kind;
    state->first = state->first || token->kind == TOKEN_COMMENT ? state->first : token->kind;
}

static const sr_token *skip_line_ends(const sr_token *token, const sr_tokens *tokens) {
    while (token != tokens->items + tokens->count && token->kind == TOKEN_NEWLINE) {
        token++;
    }
    return token != tokens->items + tokens->count ? token : NULL;
}

static bool reads_back(sr_arena *arena, const sr_syntax_tree *tree, const sr_buffer *text) {
    sr_diagnostics diagnostics = {.arena = arena};
    const sr_source *source = sr_source_decode(arena, tree->source->name, sr_buffer_text(text), text->length);
    const sr_tokens *again = &sr_syntax_parse(source, &diagnostics)->tokens;
    const sr_token *old = skip_line_ends(tree->tokens.items, &tree->tokens);
    const sr_token *new = skip_line_ends(again->items, again);
    while (old && new && old->kind == new->kind &&
           (old->kind == TOKEN_END || sr_text_equal(spelling(arena, old), spelling(arena, new)))) {
        old = skip_line_ends(old + 1, &tree->tokens);
        new = skip_line_ends(new + 1, again);
    }
    return !old && !new &&diagnostics.errors == 0;
}

const char *sr_format_tree(sr_arena *arena, const sr_syntax_tree *tree) {
    formatter state = {.out = {.arena = arena}, .line_ends = 1};
    SR_EACH(token, tree->tokens) {
        if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END) {
            state.line_ends++;
            state.first = token->kind == TOKEN_END ? 0 : state.first;
        } else {
            write_token(&state, token);
        }
    }
    sr_buffer_add(&state.out, state.out.length > 0 ? "\n" : "");
    return reads_back(arena, tree, &state.out) ? sr_buffer_text(&state.out) : NULL;
}
