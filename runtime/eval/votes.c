#include "runtime/eval/votes.h"

#include <string.h>

int sr_vote_compare_ranks(const sr_vote *left, const sr_vote *right) {
    if (left->strength != right->strength) {
        return left->strength < right->strength ? -1 : 1;
    }
    return (left->rule->layer > right->rule->layer) - (left->rule->layer < right->rule->layer);
}

void sr_votes_gather(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    SR_EACH(old, *votes) {
        if (old->argument->option == vote.argument->option &&
            sr_text_equal(old->argument->text, vote.argument->text)) {
            return;
        }
    }
    SR_PUSH(arena, *votes, vote);
}

void sr_votes_cast(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    const sr_vote *old = sr_votes_for(*votes, vote.argument->option);
    int order = old ? sr_vote_compare_ranks(&vote, old) : 0;
    if (order > 0) {
        sr_votes_remove(votes, vote.argument->option);
    }
    if (order >= 0) {
        sr_votes_gather(arena, votes, vote);
    }
}

/* By text within an option, so that the order of the rules never decides, and a variant follows its plain
 * value. */
static int compare_votes(const void *left_vote, const void *right_vote) {
    const sr_argument *left = ((const sr_vote *)left_vote)->argument;
    const sr_argument *right = ((const sr_vote *)right_vote)->argument;
    return left->option != right->option ? strcmp(left->option->name, right->option->name)
                                         : strcmp(left->text, right->text);
}

void sr_votes_settle(sr_votes *votes, sr_conflict_handler *conflict, void *context) {
    SR_SORT(*votes, compare_votes);
    size_t kept = 0;
    SR_EACH(vote, *votes) {
        sr_vote *last = kept > 0 && votes->items[kept - 1].argument->option == vote->argument->option
                            ? &votes->items[kept - 1]
                            : NULL;
        bool agrees = last && sr_argument_agrees(last->argument, vote->argument);
        if (!last || (agrees && vote->argument->option->kind == SR_OPTION_SET)) {
            votes->items[kept++] = *vote;
        } else if (agrees) {
            *last = *vote;
        } else if (conflict) {
            conflict(context, last, vote);
        }
    }
    votes->count = kept;
}

void sr_votes_remove(sr_votes *votes, const sr_option *option) {
    size_t kept = 0;
    SR_EACH(vote, *votes) {
        if (vote->argument->option != option) {
            votes->items[kept++] = *vote;
        }
    }
    votes->count = kept;
}

const sr_vote *sr_votes_for(sr_votes votes, const sr_option *option) {
    SR_EACH(vote, votes) {
        if (vote->argument->option == option) {
            return vote;
        }
    }
    return NULL;
}

const sr_vote *sr_votes_holding(sr_votes votes, const sr_argument *wanted) {
    SR_EACH(vote, votes) {
        if (sr_argument_satisfies(vote->argument, wanted)) {
            return vote;
        }
    }
    return NULL;
}

sr_votes sr_votes_copy(sr_arena *arena, sr_votes votes) {
    sr_votes copy = {NULL, votes.count, votes.count};
    if (votes.count > 0) {
        copy.items =
            memcpy(SR_NEW_ARRAY(arena, sr_vote, votes.count), votes.items, votes.count * sizeof(sr_vote));
    }
    return copy;
}
