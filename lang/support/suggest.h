/* Finding the name that a misspelling stands for. */
#ifndef SR_SUPPORT_SUGGEST_H
#define SR_SUPPORT_SUGGEST_H

#include "lang/support/text.h"

/* The number of insertions, deletions, changes and swaps between two names, ignoring case.
   Names too long or too unlike in length to be misspellings of each other give a large number. */
size_t sr_suggest_distance(const char *left, const char *right);

/* Returns the candidate nearest to `name`, or NULL if none is near enough to be what was meant. Of several
   that are equally near, it takes the one that starts most like `name`. */
const char *sr_suggest_nearest(const char *name, sr_strings candidates);

/* Returns an ending for a message about `name`: "; did you mean 'NEAREST'?", or "" if no candidate is
   near. */
const char *sr_suggest_hint(sr_arena *arena, const char *name, sr_strings candidates);

/* For looking up many names among many candidates. Comparing each with each would be quadratic. So once a
   million comparisons are made, a name is only compared with its neighbours in the alphabet.
   Start one as `sr_suggester suggester = {.sorted = names};`. */
typedef struct {
    sr_strings sorted;
    size_t comparisons; /* How many candidates it has handed out. */
} sr_suggester;

/* The candidates to compare `name` with, by sr_suggest_nearest or sr_suggest_hint. */
sr_strings sr_suggest_candidates(sr_suggester *suggester, const char *name);

#endif
