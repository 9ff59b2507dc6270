/* Settings in competition.

   A rule that fires votes for its settings. For each key, the votes of the highest rank win. A vote keeps its
   rule, the step where that fired and the way that it came, which is all that `explain` needs to start from.
   Only the values that `also` adds are kept whatever their rank. */
#ifndef SR_PLAN_VOTES_H
#define SR_PLAN_VOTES_H

#include "lang/bytecode/program.h"

/* How a vote came to the step that holds it. */
typedef enum {
    SR_ROUTE_OWN,     /* Its rule fired for this very step. */
    SR_ROUTE_UP,      /* This link took it from a step of the same target or of one under it. */
    SR_ROUTE_DOWN,    /* The link of a program over this target imposed it. */
    SR_ROUTE_FOLLOWED /* Another program imposed it on code under this target, which had to do the same. */
} sr_route;

typedef struct {
    const sr_setting *setting;
    const sr_rule *rule;
    uint32_t origin; /* The index of the step for which the rule fired. */
    /* The target that passed it on, if it flowed down, was followed or binds a link. */
    uint32_t passed_on_by;
    sr_strength strength;
    sr_route route;
} sr_vote;

/* A list of votes is "sorted" if it is in the order of their keys, then in that of their texts, and has no
   setting twice. So the order of the rules never decides, and a variant comes after its plain value. */
typedef SR_VECTOR(sr_vote) sr_votes;

/* Compares by strength and then by layer, with a result like that of strcmp. */
int sr_vote_compare_ranks(const sr_vote *left, const sr_vote *right);

/* Whether both are for the same setting, whichever rules gave them. */
bool sr_vote_same_setting(const sr_vote *left, const sr_vote *right);

/* Adds the votes of `more` at the end, without sorting. */
void sr_votes_append(sr_arena *arena, sr_votes *votes, sr_votes more);

/* Returns a copy that takes no more room than it needs. */
sr_votes sr_votes_copy(sr_arena *arena, sr_votes votes);

/* These remove the votes whose keys are of that kind, and all but those. The rest keep their order. */
void sr_votes_remove_kind(sr_votes *votes, sr_key_kind kind);
void sr_votes_keep_kind(sr_votes *votes, sr_key_kind kind);

/* What sr_votes_sort does with the votes for one key that differ in rank. */
typedef enum { SR_KEEP_HIGHEST_RANK, SR_KEEP_ALL_RANKS } sr_ranking;

/* Sorts the votes. Of several for one setting, only the first that `ranking` allows is kept. */
void sr_votes_sort(sr_votes *votes, sr_ranking ranking);

/* All the functions below need sorted votes, and leave them sorted. */

/* Reduces the votes for each key to those that can stand together: all the values of a key that holds many,
   or else one, where a variant replaces its plain value. For each vote that does not agree with the one that
   is kept, it calls `on_conflict` with `context`, unless `on_conflict` is NULL. Last, it does
   what sr_votes_remove_dropped_additions does. */
typedef void sr_conflict_handler(void *context, const sr_vote *kept, const sr_vote *rival);
void sr_votes_settle(sr_votes *votes, sr_conflict_handler *on_conflict, void *context);

/* Removes what `also` added to each option whose winner is a `drop` or the value that turns it off. */
void sr_votes_remove_dropped_additions(sr_votes *votes);

/* Makes `vote` the only one for its key. */
void sr_votes_replace(sr_arena *arena, sr_votes *votes, sr_vote vote);

/* Removes the votes for the key, except one that turns it on. */
void sr_votes_keep_only_on(sr_votes *votes, const sr_key *key);

/* Returns the first vote for the key, or NULL. */
const sr_vote *sr_votes_for_key(sr_votes votes, const sr_key *key);

/* Returns the first vote for that setting or for a variant of it, or NULL. `also` may have added it. */
const sr_vote *sr_votes_satisfying(sr_votes votes, const sr_setting *wanted);

/* Whether the switch is on, by a vote or by default. */
bool sr_votes_turn_on(sr_votes votes, const sr_option *option);

#endif
