/* From the tree to the automaton, by Thompson's construction.

   Each function here is given the state `next` at which matching goes on after its node, and returns the
   state at which the node starts. So an expression is built from its end, and only a loop needs a state to
   be completed later. "ab*c" becomes:

       0 accept    1 'c' -> 0    2 fork -> 3, 1    3 'b' -> 2    4 'a' -> 2 (the start) */
#include "lang/regex/automaton.h"

static sr_state_index add_state(sr_regex *regex, sr_regex_state state) {
    regex->states[regex->count] = state;
    return (sr_state_index)regex->count++;
}

/* Adds a state from which matching goes on at both `next` and `other`. */
static sr_state_index add_fork(sr_regex *regex, sr_state_index next, sr_state_index other) {
    return add_state(regex, (sr_regex_state){.kind = SR_STATE_FORK, .next = next, .other = other});
}

static sr_state_index build(sr_regex *regex, const sr_regex_node *node, sr_state_index next);

static sr_state_index build_sequence(sr_regex *regex, const sr_regex_node *node, sr_state_index next) {
    for (size_t i = node->children.count; i-- > 0;) {
        next = build(regex, node->children.items[i], next);
    }
    return next;
}

/* Builds a chain of forks, each of which leads to one more of the alternatives. */
static sr_state_index build_choice(sr_regex *regex, const sr_regex_node *node, sr_state_index next) {
    sr_state_index start = build(regex, node->children.items[0], next);
    for (size_t i = 1; i < node->children.count; i++) {
        start = add_fork(regex, build(regex, node->children.items[i], next), start);
    }
    return start;
}

/* Writes out the copies of a repeated node. "x{2,4}" is built as "xx(x(x)?)?", and "x{2,}" as "xx+". */
static sr_state_index build_repeat(sr_regex *regex, const sr_regex_node *node, sr_state_index next) {
    size_t required = node->least;
    sr_state_index start = next;
    if (node->most == SR_REGEX_UNBOUNDED) {
        /* The fork after the body leads back to it, which can be filled in only once the body is built. */
        sr_state_index loop = add_fork(regex, next, next);
        sr_state_index body = build(regex, node->repeated, loop);
        regex->states[loop].next = body;
        if (required == 0) {
            return loop;
        }
        start = body;
        required--;
    } else {
        for (size_t copies = node->least; copies < node->most; copies++) {
            start = add_fork(regex, build(regex, node->repeated, start), next);
        }
    }
    for (; required > 0; required--) {
        start = build(regex, node->repeated, start);
    }
    return start;
}

static sr_state_index build(sr_regex *regex, const sr_regex_node *node, sr_state_index next) {
    switch (node->kind) {
    case SR_NODE_SEQUENCE: return build_sequence(regex, node, next);
    case SR_NODE_CHOICE: return build_choice(regex, node, next);
    case SR_NODE_REPEAT: return build_repeat(regex, node, next);
    case SR_NODE_ANCHOR:
        return add_state(regex, (sr_regex_state){.kind = SR_STATE_ANCHOR, .next = next, .node = node});
    default: return add_state(regex, (sr_regex_state){.kind = SR_STATE_BYTE, .next = next, .node = node});
    }
}

const sr_regex *sr_regex_compile(sr_arena *arena, const char *expression, sr_regex_dialect dialect,
                                 const char **problem) {
    const sr_regex_node *tree = sr_regex_parse(arena, expression, dialect, problem);
    if (!tree) {
        return NULL;
    }
    sr_regex *regex = SR_NEW(arena, sr_regex);
    regex->parts = tree->parts;
    regex->states = SR_NEW_ARRAY(arena, sr_regex_state, tree->parts + 1);
    sr_state_index accept = add_state(regex, (sr_regex_state){.kind = SR_STATE_ACCEPT});
    regex->start = build(regex, tree, accept);
    return regex;
}

size_t sr_regex_parts(const sr_regex *regex) {
    return regex->parts;
}
