/* The formatter works on the tokens alone, so it needs to know little of the grammar. */
#include "lang/syntax/format.h"

#include <string.h>

#include "lang/syntax/parse.h"

#include "parser.h"

/* No token has this kind. */
enum { NO_TOKEN = 0 };

typedef struct {
    sr_buffer out;
    size_t line_ends; /* How many line ends have come since the last token that was written. */
    size_t open_parentheses;
    int first_kind;  /* The kind of the current statement's first token. It is NO_TOKEN between statements. */
    bool in_outputs; /* The current statement has had its "=>". */
    int last_kind;   /* The kind of the last token that was written. */
} formatter;

/* Returns the token as it is to be written: a keyword in lower case, a label without space before its colon,
   and a comment without space at its end. */
static const char *formatted_text(sr_arena *arena, const sr_token *token) {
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
    if (token->kind == TOKEN_COMMENT) {
        size_t length = strlen(text);
        while (text[length - 1] == ' ' || text[length - 1] == '\t') {
            length--;
        }
        return sr_text_slice(arena, text, length);
    }
    return text;
}

/* Returns the space between the last token and one of this kind on the same line. */
static const char *space_before(const formatter *state, int kind) {
    if (kind == TOKEN_COMMENT) {
        return "  ";
    }
    if (kind == TOKEN_COMMA || kind == TOKEN_CLOSE || state->last_kind == TOKEN_OPEN) {
        return "";
    }
    /* Among outputs, a "=" is that of `setenv NAME="VALUE"`. */
    if (state->in_outputs && (kind == TOKEN_ASSIGN || state->last_kind == TOKEN_ASSIGN)) {
        return "";
    }
    /* An attribute is written as `choice(a, b)`, but a test as `link (a, b)`. */
    if (kind == TOKEN_OPEN && state->first_kind == TOKEN_DECLARE) {
        return "";
    }
    return " ";
}

/* Ends the current line and indents the next. One blank line may stay between statements, and none within
   one. A statement's later lines are indented by one level for each open parenthesis, and by at least one. */
static void start_line(formatter *state) {
    bool in_statement = state->first_kind != NO_TOKEN;
    if (state->out.length > 0) {
        sr_buffer_add(&state->out, "\n");
        if (state->line_ends > 1 && !in_statement) {
            sr_buffer_add(&state->out, "\n");
        }
    }
    if (in_statement) {
        sr_buffer_add(&state->out, "    ");
        for (size_t level = 1; level < state->open_parentheses; level++) {
            sr_buffer_add(&state->out, "    ");
        }
    }
}

/* Writes a token other than a line end, with the space or the line break before it. */
static void write_token(formatter *state, const sr_token *token) {
    if (token->kind == TOKEN_CLOSE) {
        state->open_parentheses--;
    }
    if (state->line_ends > 0) {
        start_line(state);
    } else {
        sr_buffer_add(&state->out, space_before(state, token->kind));
    }
    sr_buffer_add(&state->out, formatted_text(state->out.arena, token));
    if (token->kind == TOKEN_OPEN) {
        state->open_parentheses++;
    }
    if (state->first_kind == NO_TOKEN && token->kind != TOKEN_COMMENT) {
        state->first_kind = token->kind;
    }
    if (token->kind == TOKEN_ARROW) {
        state->in_outputs = true;
    }
    state->last_kind = token->kind;
    state->line_ends = 0;
}

/* Returns the index of the first token from `index` on that is no TOKEN_NEWLINE, or the number of tokens. */
static size_t skip_newlines(const sr_tokens *tokens, size_t index) {
    while (index < tokens->count && tokens->items[index].kind == TOKEN_NEWLINE) {
        index++;
    }
    return index;
}

static bool is_same_token(sr_arena *arena, const sr_token *left, const sr_token *right) {
    if (left->kind != right->kind) {
        return false;
    }
    return left->kind == TOKEN_END ||
           sr_text_equal(formatted_text(arena, left), formatted_text(arena, right));
}

/* Returns whether `text` parses without errors to the tokens of `tree`, apart from line ends that close no
   statement. This keeps a bug in the formatter from changing what a user's file means. */
static bool has_same_tokens(sr_arena *arena, const sr_syntax_tree *tree, const sr_buffer *text) {
    sr_diagnostics diagnostics = {.arena = arena};
    const sr_source *source = sr_source_decode(arena, tree->source->name, sr_buffer_text(text), text->length);
    const sr_tokens *before = &tree->tokens;
    const sr_tokens *after = &sr_syntax_parse(source, &diagnostics)->tokens;
    size_t i = skip_newlines(before, 0);
    size_t j = skip_newlines(after, 0);
    while (i < before->count && j < after->count) {
        if (!is_same_token(arena, &before->items[i], &after->items[j])) {
            return false;
        }
        i = skip_newlines(before, i + 1);
        j = skip_newlines(after, j + 1);
    }
    return i == before->count && j == after->count && diagnostics.errors == 0;
}

const char *sr_format_tree(sr_arena *arena, const sr_syntax_tree *tree) {
    /* The first token starts a line, as if a line end had come before it. */
    formatter state = {.out = {.arena = arena}, .line_ends = 1};
    SR_EACH(token, tree->tokens) {
        if (token->kind == TOKEN_NEWLINE) {
            state.line_ends++;
        } else if (token->kind == TOKEN_END) {
            state.line_ends++;
            state.first_kind = NO_TOKEN;
            state.in_outputs = false;
        } else {
            write_token(&state, token);
        }
    }
    if (state.out.length > 0) {
        sr_buffer_add(&state.out, "\n");
    }
    if (!has_same_tokens(arena, tree, &state.out)) {
        return NULL;
    }
    return sr_buffer_text(&state.out);
}
