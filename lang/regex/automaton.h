/* A compiled expression: a nondeterministic automaton. Private to lang/regex. */
#ifndef SR_REGEX_AUTOMATON_H
#define SR_REGEX_AUTOMATON_H

#include "lang/regex/parse.h"

/* Each part makes at most one state, and one more state accepts. */
enum { SR_REGEX_MOST_STATES = SR_REGEX_MOST_PARTS + 1 };

typedef uint16_t sr_state_index;
_Static_assert(SR_REGEX_MOST_STATES <= UINT16_MAX, "an sr_state_index must be able to name every state");

typedef enum {
    SR_STATE_ACCEPT, /* The expression has matched. */
    SR_STATE_BYTE,   /* Takes one of the node's bytes, and goes to `next`. */
    SR_STATE_ANCHOR, /* Goes to `next` if the place is one of the node's. */
    SR_STATE_FORK    /* Goes to both `next` and `other`. */
} sr_regex_state_kind;

typedef struct {
    sr_regex_state_kind kind;
    sr_state_index next, other;
    const sr_regex_node *node; /* The node of the tree that holds a state's bytes or places. */
} sr_regex_state;

struct sr_regex {
    sr_regex_state *states;
    size_t count; /* The number of states. */
    sr_state_index start;
    size_t parts; /* What sr_regex_parts returns. */
};

#endif
