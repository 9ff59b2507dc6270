/* Running the automaton in all its possible states at once, so that the text is read only once.

   At each place in the text there is a list of the states that some attempt has reached. A new attempt
   joins at every place, since a match may start anywhere. Forks and anchors add more states to the same
   list, and a state that takes the next byte adds its successor to the list of the next place. A state is
   on a list at most once, which bounds the work for a byte and ends loops that take no text, as in "(a*)*".

   With the automaton of "ab*c" that automaton.c shows, the lists for the text "abc" are {4}, {2 4 3 1},
   {2 4 3 1} and {0 4}, and state 0 accepts. */
#include <string.h>

#include "lang/regex/automaton.h"

/* The states that are reached at one place in the text. */
typedef struct {
    size_t count;
    sr_state_index states[SR_REGEX_MOST_STATES];
    bool listed[SR_REGEX_MOST_STATES]; /* For each state of the automaton, whether it is among `states`. */
} state_list;

/* Makes an uninitialised list empty. It clears only the entries that this automaton can use, since most
   automata have few states. */
static void start_list(state_list *list, const sr_regex *regex) {
    list->count = 0;
    memset(list->listed, 0, regex->count * sizeof *list->listed);
}

static void add_state(state_list *list, sr_state_index state) {
    if (!list->listed[state]) {
        list->listed[state] = true;
        list->states[list->count++] = state;
    }
}

/* Empties a list in time proportional to its length. */
static void clear_list(state_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        list->listed[list->states[i]] = false;
    }
    list->count = 0;
}

/* The sr_regex_place bits of the place between two bytes. A byte is 0 outside the text. */
static unsigned describe_place(unsigned char before, unsigned char after) {
    unsigned place = SR_PLACE_NO_WORD_EDGE;
    bool word_before = sr_bytes_is_word(before);
    bool word_after = sr_bytes_is_word(after);
    if (word_after && !word_before) {
        place = SR_PLACE_WORD_START;
    } else if (word_before && !word_after) {
        place = SR_PLACE_WORD_END;
    }
    if (!before) {
        place |= SR_PLACE_TEXT_START;
    }
    if (!after) {
        place |= SR_PLACE_TEXT_END;
    }
    return place;
}

/* Follows every state of `here` at the place between the bytes `before` and `after`. Forks and anchors add to
   `here` meanwhile, and states that take `after` add to `ahead`. Returns whether the expression has
   matched. */
static bool advance(const sr_regex *regex, state_list *here, state_list *ahead, unsigned char before,
                    unsigned char after) {
    unsigned place = describe_place(before, after);
    for (size_t i = 0; i < here->count; i++) {
        const sr_regex_state *state = &regex->states[here->states[i]];
        switch (state->kind) {
        case SR_STATE_ACCEPT: return true;
        case SR_STATE_BYTE:
            if (sr_bytes_have(&state->node->bytes, after)) {
                add_state(ahead, state->next);
            }
            break;
        case SR_STATE_ANCHOR:
            if (state->node->places & place) {
                add_state(here, state->next);
            }
            break;
        case SR_STATE_FORK:
            add_state(here, state->next);
            add_state(here, state->other);
            break;
        }
    }
    return false;
}

bool sr_regex_matches(const sr_regex *regex, const char *text) {
    state_list lists[2];
    start_list(&lists[0], regex);
    start_list(&lists[1], regex);
    unsigned char before = 0;
    for (size_t i = 0;; i++) {
        state_list *here = &lists[i % 2];
        unsigned char after = (unsigned char)text[i];
        add_state(here, regex->start);
        if (advance(regex, here, &lists[(i + 1) % 2], before, after)) {
            return true;
        }
        if (!after) {
            return false;
        }
        clear_list(here);
        before = after;
    }
}
