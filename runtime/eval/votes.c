#include "runtime/eval/votes.h"

#include <string.h>

int sr_vote_compare_ranks(const sr_vote *left, const sr_vote *right) {
    if (left->strength != right->strength) {
        return left->strength < right->strength ? -1 : 1;
    }
    return (left->rule->layer > right->rule->layer) - (left->rule->layer < right->rule->layer);
}

/* By text within an option, so that the order of the rules never decides, and a variant
   follows its plain value. */
static int compare_arguments(const sr_argument *left, const sr_argument *right) {
    if (left->option != right->option) {
        return left->option->index < right->option->index ? -1 : 1;
    }
    return left->text == right->text ? 0 : strcmp(left->text, right->text);
}

/* The number of votes that come before the argument. */
static size_t place_of(const sr_votes *votes, const sr_argument *argument) {
    size_t low = 0;
    for (size_t high = votes->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_arguments(votes->items[middle].argument, argument) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void insert(sr_arena *arena, sr_votes *votes, size_t at, sr_vote vote) {
    if (at == votes->count || compare_arguments(votes->items[at].argument, vote.argument) != 0) {
        SR_PUSH(arena, *votes, vote);
        memmove(&votes->items[at + 1], &votes->items[at], (votes->count - 1 - at) * sizeof vote);
        votes->items[at] = vote;
    }
}

void sr_votes_gather(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    insert(arena, votes, place_of(votes, vote.argument), vote);
}

void sr_votes_cast(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    size_t at = place_of(votes, vote.argument);
    size_t first = at > 0 ? at - 1 : 0;
    sr_votes neighbours = {.items = votes->count ? votes->items + first : NULL,
                           .count = (at < votes->count ? at + 1 : at) - first};
    const sr_vote *old = sr_votes_for(neighbours, vote.argument->option);
    int order = old ? sr_vote_compare_ranks(&vote, old) : 0;
    if (order > 0) {
        sr_votes_remove(votes, vote.argument->option);
        sr_votes_gather(arena, votes, vote);
    } else if (order == 0) {
        insert(arena, votes, at, vote);
    }
}

void sr_votes_settle(sr_votes *votes, sr_conflict_handler *conflict, void *context) {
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

bool sr_votes_turn_on(sr_votes votes, const sr_option *option) {
    const sr_vote *vote = sr_votes_for(votes, option);
    return vote && vote->argument->form != SR_FORM_DROP ? vote->argument->form == SR_FORM_ON
                                                        : option->on_by_default;
}

sr_votes sr_votes_copy(sr_arena *arena, sr_votes votes) {
    sr_votes copy = {NULL, votes.count, votes.count};
    if (votes.count > 0) {
        copy.items =
            memcpy(SR_NEW_ARRAY(arena, sr_vote, votes.count), votes.items, votes.count * sizeof(sr_vote));
    }
    return copy;
}

sr_strings sr_votes_arguments(sr_arena *arena, sr_votes votes) {
    sr_strings arguments = {0};
    SR_EACH(vote, votes) {
        if (vote->argument->form != SR_FORM_DROP) {
            SR_PUSH(arena, arguments, vote->argument->text);
        }
    }
    return arguments;
}
