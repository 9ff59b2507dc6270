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
    if (left == right) {
        return 0;
    }
    /* The text of an argument that an `arg` test has computed lacks the value. */
    if (left->form == SR_FORM_VALUE && right->form == SR_FORM_VALUE) {
        return strcmp(left->value, right->value);
    }
    return strcmp(left->text, right->text);
}

/* Returns how many of the sorted votes come before the argument. */
static size_t count_before(sr_votes votes, const sr_argument *argument) {
    size_t low = 0;
    for (size_t high = votes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_arguments(votes.items[middle].argument, argument) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Returns how many of the sorted votes are for earlier options than this one. */
static size_t count_before_option(sr_votes votes, const sr_option *option) {
    return count_before(votes, &(sr_argument){.option = option, .form = SR_FORM_ON, .text = ""});
}

/* Merges two sorted lists into `out`, leaving out repeated arguments and, if `ranking` says so, outranked
   ones. Returns how many votes it wrote. */
static size_t merge(sr_votes left, sr_votes right, sr_ranking ranking, sr_vote *out) {
    const sr_vote *from_left = left.items;
    const sr_vote *from_right = right.items;
    const sr_vote *left_end = left.items + left.count;
    const sr_vote *right_end = right.items + right.count;
    size_t count = 0;
    while (from_left < left_end && from_right < right_end) {
        int rank = 0;
        if (ranking == SR_KEEP_HIGHEST_RANK && from_left->argument->option == from_right->argument->option) {
            rank = sr_vote_compare_ranks(from_left, from_right);
        }
        int order = compare_arguments(from_left->argument, from_right->argument);
        if (rank < 0) {
            from_left++;
        } else if (rank > 0 || order == 0) {
            from_right++;
        } else if (order < 0) {
            out[count++] = *from_left++;
        } else {
            out[count++] = *from_right++;
        }
    }
    while (from_left < left_end) {
        out[count++] = *from_left++;
    }
    while (from_right < right_end) {
        out[count++] = *from_right++;
    }
    return count;
}

/* A merge sort, for which `spare` has as much room as the votes. Unlike qsort it keeps equal votes in order,
   and it drops repeats as it goes, so a long list of few arguments takes linear time. */
static sr_votes merge_sort(sr_votes votes, sr_ranking ranking, sr_vote *spare) {
    if (votes.count < 2) {
        return votes;
    }
    size_t half = votes.count / 2;
    sr_votes left = merge_sort((sr_votes){.items = votes.items, .count = half}, ranking, spare);
    sr_votes right =
        merge_sort((sr_votes){.items = votes.items + half, .count = votes.count - half}, ranking, spare);
    votes.count = merge(left, right, ranking, spare);
    memcpy(votes.items, spare, votes.count * sizeof *spare);
    return votes;
}

void sr_votes_sort(sr_votes *votes, sr_ranking ranking) {
    if (votes->count > 1) {
        sr_arena scratch = {0};
        *votes = merge_sort(*votes, ranking, SR_NEW_ARRAY(&scratch, sr_vote, votes->count));
        sr_arena_free(&scratch);
    }
}

void sr_votes_append(sr_arena *arena, sr_votes *votes, sr_votes more) {
    SR_EACH(vote, more) {
        SR_PUSH(arena, *votes, *vote);
    }
}

/* Removes the votes from index `first` up to `end`. */
static void remove_range(sr_votes *votes, size_t first, size_t end) {
    if (first < end) {
        memmove(&votes->items[first], &votes->items[end], (votes->count - end) * sizeof *votes->items);
        votes->count -= end - first;
    }
}

/* Returns the index after the last vote for the option, whose votes start at `first`. */
static size_t end_of_option(sr_votes votes, size_t first, const sr_option *option) {
    size_t end = first;
    while (end < votes.count && votes.items[end].argument->option == option) {
        end++;
    }
    return end;
}

void sr_votes_replace(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    size_t first = count_before_option(*votes, vote.argument->option);
    remove_range(votes, first, end_of_option(*votes, first, vote.argument->option));
    SR_PUSH(arena, *votes, vote);
    memmove(&votes->items[first + 1], &votes->items[first], (votes->count - 1 - first) * sizeof vote);
    votes->items[first] = vote;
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

void sr_votes_remove_refusals(sr_votes *votes, const sr_option *option) {
    size_t first = count_before_option(*votes, option);
    size_t end = end_of_option(*votes, first, option);
    size_t kept = first;
    for (size_t i = first; i < end; i++) {
        if (votes->items[i].argument->form == SR_FORM_ON) {
            votes->items[kept++] = votes->items[i];
        }
    }
    remove_range(votes, kept, end);
}

const sr_vote *sr_votes_for(sr_votes votes, const sr_option *option) {
    size_t first = count_before_option(votes, option);
    if (first < votes.count && votes.items[first].argument->option == option) {
        return &votes.items[first];
    }
    return NULL;
}

const sr_vote *sr_votes_holding(sr_votes votes, const sr_argument *wanted) {
    /* Whatever satisfies an argument starts with its text, and so is not sorted before it. */
    for (size_t i = count_before(votes, wanted); i < votes.count; i++) {
        const sr_argument *argument = votes.items[i].argument;
        if (sr_argument_satisfies(argument, wanted)) {
            return &votes.items[i];
        }
        /* A set's values have no variants, so the many that may follow need no look. */
        bool is_exact = wanted->option->kind == SR_OPTION_SET && wanted->form != SR_FORM_ON;
        if (is_exact || argument->option != wanted->option) {
            break;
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
