/* Recursive descent over this grammar, which also adds up the size and refuses what is too large:

       choice   = sequence { "|" sequence }
       sequence = { atom { "*" | "+" | "?" | "{" counts "}" } }
       atom     = "(" choice ")" | "[" ... "]" | "\" character | "." | "^" | "$" | character

   Where POSIX leaves the meaning open, it is the one that glibc gives. */
#include "lang/regex/parse.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* This bounds the recursion here and in automaton.c. */
enum { MAX_DEPTH = 100 };

typedef struct {
    sr_arena *arena;
    sr_regex_dialect dialect;
    bool ignores_case;
    const char *at;     /* The part of the expression that is still to be read. */
    size_t open_groups; /* How many "(" are not yet closed. */
    const char *problem;
} parser;

/* Records what is wrong and returns NULL. Every function here that returns a node hands that NULL on. */
static sr_regex_node *fail(parser *state, const char *problem) {
    state->problem = problem;
    return NULL;
}

/* If `text` comes next, moves past it and returns true. */
static bool take(parser *state, const char *text) {
    if (!sr_text_starts(state->at, text)) {
        return false;
    }
    state->at += strlen(text);
    return true;
}

static sr_regex_node *make_node(parser *state, sr_regex_node_kind kind, size_t parts) {
    sr_regex_node *node = SR_NEW(state->arena, sr_regex_node);
    node->kind = kind;
    node->parts = parts;
    return node;
}

/* Makes a node that matches one byte from `first` to `last`. */
static sr_regex_node *make_range(parser *state, unsigned char first, unsigned char last) {
    sr_regex_node *node = make_node(state, SR_NODE_BYTE, 1);
    sr_bytes_add_range(&node->bytes, first, last);
    if (state->ignores_case) {
        sr_bytes_add_other_case(&node->bytes);
    }
    return node;
}

static sr_regex_node *make_anchor(parser *state, unsigned places) {
    sr_regex_node *node = make_node(state, SR_NODE_ANCHOR, 1);
    node->places = places;
    return node;
}

static sr_regex_node *fail_too_deep(parser *state) {
    return fail(state,
                sr_text_format(state->arena, "its groups and repetitions nest more than %d deep", MAX_DEPTH));
}

/* Returns the node, or fails if it is too large or too deep. */
static sr_regex_node *check_limits(parser *state, sr_regex_node *node) {
    if (node->parts > SR_REGEX_MOST_PARTS) {
        return fail(state, sr_text_format(
                               state->arena,
                               "it is too large: with its repetitions written out, it has more than %d parts",
                               SR_REGEX_MOST_PARTS));
    }
    if (node->depth > MAX_DEPTH) {
        return fail_too_deep(state);
    }
    return node;
}

/* Adds a child to a sequence or a choice, and returns the parent. Returns NULL if the parent becomes too
   large, or if `child` is the NULL of an earlier failure. */
static sr_regex_node *add_child(parser *state, sr_regex_node *parent, const sr_regex_node *child) {
    if (!child) {
        return NULL;
    }
    SR_PUSH(state->arena, parent->children, child);
    parent->parts += child->parts;
    if (child->depth > parent->depth) {
        parent->depth = child->depth;
    }
    return check_limits(state, parent);
}

static sr_regex_node *read_choice(parser *state);

/* Reads what follows a "(", up to and with its ")". */
static sr_regex_node *read_group(parser *state) {
    if (state->dialect == SR_REGEX_POSIX && take(state, "?i)")) {
        return fail(state, "'(?i)' can stand only at the very start");
    }
    state->open_groups++;
    if (state->open_groups > MAX_DEPTH) {
        return fail_too_deep(state);
    }
    sr_regex_node *group = read_choice(state);
    if (!group) {
        return NULL;
    }
    if (!take(state, ")")) {
        return fail(state, "a '(' is not closed; write '[(]' for the character");
    }
    state->open_groups--;
    group->depth++;
    return group;
}

/* Reads what follows a "[", up to and with its "]". */
static sr_regex_node *read_brackets(parser *state) {
    sr_regex_node *node = make_node(state, SR_NODE_BYTE, 1);
    const char *problem =
        sr_bytes_read_brackets(&node->bytes, &state->at, state->dialect, state->ignores_case);
    if (problem) {
        return fail(state, problem);
    }
    return node;
}

/* Reads the character after a backslash. */
static sr_regex_node *read_escape(parser *state) {
    unsigned char character = (unsigned char)*state->at;
    if (!character) {
        return fail(state, "it ends in a '\\' that quotes nothing");
    }
    state->at++;
    if (state->dialect == SR_REGEX_CMAKE) {
        return make_range(state, character, character);
    }
    switch (character) {
    case '`': return make_anchor(state, SR_PLACE_TEXT_START);
    case '\'': return make_anchor(state, SR_PLACE_TEXT_END);
    case '<': return make_anchor(state, SR_PLACE_WORD_START);
    case '>': return make_anchor(state, SR_PLACE_WORD_END);
    case 'b': return make_anchor(state, SR_PLACE_WORD_START | SR_PLACE_WORD_END);
    case 'B': return make_anchor(state, SR_PLACE_NO_WORD_EDGE);
    default: break;
    }
    if (strchr("wWsS", character)) {
        sr_regex_node *node = make_node(state, SR_NODE_BYTE, 1);
        sr_bytes_read_escape(&node->bytes, (char)character);
        return node;
    }
    if (isalnum(character)) {
        return fail(state, "POSIX has no back-references, and no classes such as \\d; write [0-9]");
    }
    return make_range(state, character, character);
}

static bool at_repetition(const parser *state) {
    char next = *state->at;
    return next == '*' || next == '+' || next == '?' || (next == '{' && state->dialect == SR_REGEX_POSIX);
}

static sr_regex_node *read_atom(parser *state) {
    if (at_repetition(state)) {
        return fail(state, sr_text_format(state->arena,
                                          "a '%c' has nothing to repeat; write '[%c]' for the character",
                                          *state->at, *state->at));
    }
    unsigned char character = (unsigned char)*state->at++;
    switch (character) {
    case '(': return read_group(state);
    case '[': return read_brackets(state);
    case '\\': return read_escape(state);
    case '.': return make_range(state, 0, UCHAR_MAX);
    case '^': return make_anchor(state, SR_PLACE_TEXT_START);
    case '$': return make_anchor(state, SR_PLACE_TEXT_END);
    default: return make_range(state, character, character);
    }
}

/* Reads a decimal number, or returns `absent` if no digit comes next. The number stops growing once it is too
   large for any expression, so that it cannot overflow. */
static size_t read_number(parser *state, size_t absent) {
    if (!isdigit((unsigned char)*state->at)) {
        return absent;
    }
    size_t number = 0;
    for (; isdigit((unsigned char)*state->at); state->at++) {
        if (number <= SR_REGEX_MOST_PARTS) {
            number = 10 * number + (size_t)(*state->at - '0');
        }
    }
    return number;
}

/* Reads what follows a "{". Returns NULL, or what is wrong. */
static const char *read_counts(parser *state, sr_regex_node *repeat) {
    const char *start = state->at;
    repeat->least = read_number(state, 0);
    repeat->most = repeat->least;
    if (take(state, ",") || take(state, "\\,")) {
        repeat->most = read_number(state, SR_REGEX_UNBOUNDED);
    }
    if (state->at == start || !take(state, "}")) {
        return "a '{' starts a count such as {2}, {2,} or {2,5}; write '[{]' for the character";
    }
    if (repeat->least > repeat->most) {
        return "in a count {M,N}, M is larger than N";
    }
    return NULL;
}

/* Reads one "*", "+", "?" or count, and returns the node that repeats `repeated` that often. */
static sr_regex_node *read_repetition(parser *state, const sr_regex_node *repeated) {
    sr_regex_node *repeat = make_node(state, SR_NODE_REPEAT, 0);
    repeat->repeated = repeated;
    repeat->depth = repeated->depth + 1;
    repeat->most = SR_REGEX_UNBOUNDED;
    char sign = *state->at++;
    if (sign == '+') {
        repeat->least = 1;
    } else if (sign == '?') {
        repeat->most = 1;
    } else if (sign == '{') {
        const char *problem = read_counts(state, repeat);
        if (problem) {
            return fail(state, problem);
        }
    }
    size_t copies = repeat->most;
    if (copies == SR_REGEX_UNBOUNDED) {
        copies = repeat->least;
    }
    if (copies == 0) {
        copies = 1;
    }
    /* Each copy may need one more state, to leave it out or to go round again. */
    repeat->parts = copies * (repeated->parts + 1);
    return check_limits(state, repeat);
}

/* Reads an atom and the repetitions after it. In POSIX, a repetition directly after an anchor is left for
   read_atom to refuse. CMake allows "^?". */
static sr_regex_node *read_repeated_atom(parser *state) {
    sr_regex_node *node = read_atom(state);
    if (node && node->kind == SR_NODE_ANCHOR && state->dialect == SR_REGEX_POSIX) {
        return node;
    }
    while (node && at_repetition(state)) {
        node = read_repetition(state, node);
    }
    return node;
}

/* A ")" that closes no group stands for itself. */
static bool at_end_of_sequence(const parser *state) {
    return !*state->at || *state->at == '|' || (*state->at == ')' && state->open_groups > 0);
}

/* Reads one alternative of a choice. The sequence counts as one part by itself, because a state is needed to
   choose it, and so that even "()" adds to the size. */
static sr_regex_node *read_sequence(parser *state) {
    sr_regex_node *sequence = make_node(state, SR_NODE_SEQUENCE, 1);
    while (sequence && !at_end_of_sequence(state)) {
        sequence = add_child(state, sequence, read_repeated_atom(state));
    }
    return sequence;
}

static sr_regex_node *read_choice(parser *state) {
    sr_regex_node *choice = make_node(state, SR_NODE_CHOICE, 0);
    do {
        choice = add_child(state, choice, read_sequence(state));
    } while (choice && take(state, "|"));
    return choice;
}

const sr_regex_node *sr_regex_parse(sr_arena *arena, const char *expression, sr_regex_dialect dialect,
                                    const char **problem) {
    parser state = {.arena = arena, .dialect = dialect, .at = expression};
    state.ignores_case = dialect == SR_REGEX_POSIX && take(&state, "(?i)");
    const sr_regex_node *tree = read_choice(&state);
    if (!tree) {
        *problem = sr_text_format(arena, "bad regular expression: %s", state.problem);
    }
    return tree;
}

const char *sr_regex_check(sr_arena *arena, const char *expression, sr_regex_dialect dialect) {
    sr_arena scratch = {0};
    const char *problem = NULL;
    if (!sr_regex_parse(&scratch, expression, dialect, &problem)) {
        problem = sr_text_copy(arena, problem);
    }
    sr_arena_free(&scratch);
    return problem;
}
