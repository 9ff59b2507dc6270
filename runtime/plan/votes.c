#include "runtime/plan/votes.h"

#include <string.h>

static int compare_numbers(uint32_t left, uint32_t right) {
    if (left < right) {
        return -1;
    }
    if (left > right) {
        return 1;
    }
    return 0;
}

int sr_vote_compare_ranks(const sr_vote *left, const sr_vote *right) {
    if (left->strength != right->strength) {
        return compare_numbers(left->strength, right->strength);
    }
    return compare_numbers(left->rule->layer, right->rule->layer);
}

/* Gives the order of sorted votes: by key, and then by text. */
static int compare_settings(const sr_setting *left, const sr_setting *right) {
    if (left == right) {
        return 0;
    }
    if (left->key != right->key) {
        return compare_numbers(left->key->index, right->key->index);
    }
    return strcmp(left->text, right->text);
}

bool sr_vote_same_setting(const sr_vote *left, const sr_vote *right) {
    return compare_settings(left->setting, right->setting) == 0;
}

/* Returns how many of the sorted votes come before the setting. */
static size_t count_before(sr_votes votes, const sr_setting *setting) {
    size_t low = 0;
    for (size_t high = votes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_settings(votes.items[middle].setting, setting) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Returns how many of the sorted votes are for earlier keys than this one. */
static size_t count_before_key(sr_votes votes, const sr_key *key) {
    return count_before(votes, &(sr_setting){.key = key, .form = SR_FORM_ON, .text = ""});
}

/* Merges two sorted lists into `out`, leaving out repeated settings and, if `ranking` says so, outranked
   ones. Returns how many votes it wrote. */
static size_t merge(sr_votes left, sr_votes right, sr_ranking ranking, sr_vote *out) {
    const sr_vote *from_left = left.items;
    const sr_vote *from_right = right.items;
    const sr_vote *left_end = left.items + left.count;
    const sr_vote *right_end = right.items + right.count;
    size_t count = 0;
    while (from_left < left_end && from_right < right_end) {
        int rank = 0;
        const sr_key *key = from_left->setting->key;
        if (ranking == SR_KEEP_HIGHEST_RANK && key == from_right->setting->key && !key->adds_to) {
            rank = sr_vote_compare_ranks(from_left, from_right);
        }
        int order = compare_settings(from_left->setting, from_right->setting);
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

/* Sorts the votes in place and returns the shorter list that remains. `spare` has room for as many. Unlike
   qsort, this keeps equal votes in order, and it drops repeats as it goes, so a long list of few settings
   takes linear time. */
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

/* Returns the index after the last vote for the key, whose votes start at `first`. */
static size_t end_of_key(sr_votes votes, size_t first, const sr_key *key) {
    size_t end = first;
    while (end < votes.count && votes.items[end].setting->key == key) {
        end++;
    }
    return end;
}

void sr_votes_replace(sr_arena *arena, sr_votes *votes, sr_vote vote) {
    size_t first = count_before_key(*votes, vote.setting->key);
    remove_range(votes, first, end_of_key(*votes, first, vote.setting->key));
    SR_PUSH(arena, *votes, vote);
    memmove(&votes->items[first + 1], &votes->items[first], (votes->count - 1 - first) * sizeof vote);
    votes->items[first] = vote;
}

void sr_votes_settle(sr_votes *votes, sr_conflict_handler *on_conflict, void *context) {
    size_t kept_count = 0;
    sr_vote *last_kept = NULL;
    SR_EACH(vote, *votes) {
        const sr_key *key = vote->setting->key;
        bool has_rival = last_kept && last_kept->setting->key == key;
        if (has_rival && !sr_setting_agrees(last_kept->setting, vote->setting)) {
            if (on_conflict) {
                on_conflict(context, last_kept, vote);
            }
            continue;
        }
        /* A vote that agrees with its rival is a variant of it and takes its place, unless both can stand. */
        if (!has_rival || key->holds_many) {
            last_kept = &votes->items[kept_count++];
        }
        *last_kept = *vote;
    }
    votes->count = kept_count;
    sr_votes_remove_dropped_additions(votes);
}

void sr_votes_remove_dropped_additions(sr_votes *votes) {
    /* The key of an option's additions comes after its own, so a removal leaves the earlier votes in place.
     */
    for (size_t i = 0; i < votes->count; i++) {
        const sr_setting *setting = votes->items[i].setting;
        const sr_key *additions = setting->key->additions;
        if (additions && !sr_setting_is_need(setting)) {
            size_t first = count_before_key(*votes, additions);
            remove_range(votes, first, end_of_key(*votes, first, additions));
        }
    }
}

void sr_votes_keep_only_on(sr_votes *votes, const sr_key *key) {
    size_t first = count_before_key(*votes, key);
    size_t end = end_of_key(*votes, first, key);
    size_t kept = first;
    for (size_t i = first; i < end; i++) {
        if (sr_setting_is_need(votes->items[i].setting)) {
            votes->items[kept++] = votes->items[i];
        }
    }
    remove_range(votes, kept, end);
}

const sr_vote *sr_votes_for_key(sr_votes votes, const sr_key *key) {
    size_t first = count_before_key(votes, key);
    if (first < votes.count && votes.items[first].setting->key == key) {
        return &votes.items[first];
    }
    return NULL;
}

const sr_vote *sr_votes_satisfying(sr_votes votes, const sr_setting *wanted) {
    /* Whatever satisfies a setting starts with its text, and so is not sorted before it. */
    for (size_t i = count_before(votes, wanted); i < votes.count; i++) {
        const sr_setting *setting = votes.items[i].setting;
        if (sr_setting_satisfies(setting, wanted)) {
            return &votes.items[i];
        }
        /* Only a variant can follow, and a key that has none may have very many other values. */
        bool is_exact = !wanted->key->has_variants && wanted->form != SR_FORM_ON;
        if (is_exact || setting->key != wanted->key) {
            break;
        }
    }
    if (!wanted->key->additions) {
        return NULL;
    }
    sr_setting added = *wanted;
    added.key = wanted->key->additions;
    return sr_votes_satisfying(votes, &added);
}

bool sr_votes_turn_on(sr_votes votes, const sr_option *option) {
    const sr_vote *vote = sr_votes_for_key(votes, &option->key);
    if (!vote || vote->setting->form == SR_FORM_DROP) {
        return option->on_by_default;
    }
    return sr_setting_is_need(vote->setting);
}

sr_votes sr_votes_copy(sr_arena *arena, sr_votes votes) {
    sr_votes copy = {.count = votes.count, .capacity = votes.count};
    if (votes.count > 0) {
        copy.items = SR_NEW_ARRAY(arena, sr_vote, votes.count);
        memcpy(copy.items, votes.items, votes.count * sizeof(sr_vote));
    }
    return copy;
}

/* Keeps the votes whose keys are of that kind if `is_of_kind` is set, and otherwise the others. */
static void filter_by_kind(sr_votes *votes, sr_key_kind kind, bool is_of_kind) {
    size_t kept_count = 0;
    SR_EACH(vote, *votes) {
        if ((vote->setting->key->kind == kind) == is_of_kind) {
            votes->items[kept_count++] = *vote;
        }
    }
    votes->count = kept_count;
}

void sr_votes_remove_kind(sr_votes *votes, sr_key_kind kind) {
    filter_by_kind(votes, kind, false);
}

void sr_votes_keep_kind(sr_votes *votes, sr_key_kind kind) {
    filter_by_kind(votes, kind, true);
}
