/* Arguments in competition. A vote keeps its rule and its origin, which is all the provenance there is. */
#ifndef SR_EVAL_VOTES_H
#define SR_EVAL_VOTES_H

#include "lang/bytecode/program.h"

/* How a vote came to a step. */
typedef enum { SR_ROUTE_OWN, SR_ROUTE_UP, SR_ROUTE_DOWN, SR_ROUTE_FOLLOWED } sr_route;

typedef struct {
    const sr_argument *argument;
    const sr_rule *rule;
    uint32_t origin; /* The step at which the rule fired. */
    uint32_t via;    /* For a vote that flowed down or was followed: the program whose link had it. */
    sr_strength strength;
    sr_route route;
} sr_vote;

/* Sorted by option, and then by text. */
typedef SR_VECTOR(sr_vote) sr_votes;

/* Compares by strength, then by layer, like strcmp. */
int sr_vote_compare_ranks(const sr_vote *left, const sr_vote *right);

/* What sr_votes_sort does with the votes for one option that differ in rank. */
typedef enum { SR_KEEP_HIGHEST_RANK, SR_KEEP_ALL_RANKS } sr_ranking;

/* Brings votes that were added in any order into the order that the functions below need.
   Of several votes for one argument, only the first that `ranking` allows is kept. */
void sr_votes_sort(sr_votes *votes, sr_ranking ranking);

/* Adds the votes of `more` at the end, without sorting. */
void sr_votes_append(sr_arena *arena, sr_votes *votes, sr_votes more);

/* Makes `vote` the only one for its option. */
void sr_votes_replace(sr_arena *arena, sr_votes *votes, sr_vote vote);

/* Reduces each option to its winners, and calls `conflict`, unless it is NULL, for rivals that remain. */
typedef void sr_conflict_handler(void *context, const sr_vote *kept, const sr_vote *rival);
void sr_votes_settle(sr_votes *votes, sr_conflict_handler *conflict, void *context);

/* Removes the option's votes, except one that turns it on. */
void sr_votes_remove_refusals(sr_votes *votes, const sr_option *option);

/* The option's first vote, or NULL. */
const sr_vote *sr_votes_for(sr_votes votes, const sr_option *option);

/* The vote for that argument or for a variant of it, or NULL. */
const sr_vote *sr_votes_holding(sr_votes votes, const sr_argument *wanted);

/* Whether the switch is on, by a vote or by default. */
bool sr_votes_turn_on(sr_votes votes, const sr_option *option);

/* A copy that takes no more room than it needs. */
sr_votes sr_votes_copy(sr_arena *arena, sr_votes votes);

/* The words that the votes put on a command line, unsorted. A `drop` puts none. */
sr_strings sr_votes_arguments(sr_arena *arena, sr_votes votes);

#endif
