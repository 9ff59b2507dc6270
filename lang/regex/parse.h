/* An expression as a tree. Private to lang/regex. */
#ifndef SR_REGEX_PARSE_H
#define SR_REGEX_PARSE_H

#include "lang/regex/bytes.h"

#define SR_REGEX_UNBOUNDED SIZE_MAX

/* What can be true of a place between two bytes of the text. These are bits, since several can be. */
typedef enum {
    SR_PLACE_TEXT_START = 1,
    SR_PLACE_TEXT_END = 2,
    SR_PLACE_WORD_START = 4,
    SR_PLACE_WORD_END = 8,
    SR_PLACE_NO_WORD_EDGE = 16
} sr_regex_place;

typedef enum {
    SR_NODE_BYTE,     /* One of `bytes`. */
    SR_NODE_ANCHOR,   /* No text, at one of `places`. */
    SR_NODE_SEQUENCE, /* All of `children`, in order. There may be none. */
    SR_NODE_CHOICE,   /* One of `children`. */
    SR_NODE_REPEAT    /* `repeated`, from `least` to `most` times. */
} sr_regex_node_kind;

typedef struct sr_regex_node {
    sr_regex_node_kind kind;
    sr_bytes bytes;
    unsigned places;
    SR_VECTOR(const struct sr_regex_node *) children;
    const struct sr_regex_node *repeated;
    size_t least, most;
    size_t parts; /* Its size with repetitions written out. Its automaton has no more states than this. */
    size_t depth; /* How deeply groups and repetitions nest in it. */
} sr_regex_node;

/* Returns NULL for a bad expression, and then a whole message in `*problem`. */
const sr_regex_node *sr_regex_parse(sr_arena *arena, const char *expression, sr_regex_dialect dialect,
                                    const char **problem);

#endif
