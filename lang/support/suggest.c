#include "lang/support/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_NAME = 128, /* Longer names are not compared. It also serves as the distance "far apart". */
    MOST_EDITS = 4,     /* No name that is further away than this is ever suggested. */
    MOST_COMPARISONS = 1000000, /* After these, an sr_suggester offers only neighbours in the alphabet. */
    NEIGHBOURS = 8              /* It then offers this many on each side. */
};

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static bool same_letter(char left, char right) {
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* This fills the usual table for the edit distance, in which row i and column j hold the distance between the
   first i letters of `left` and the first j of `right`. An entry follows from its neighbours above and to the
   left, and a swap looks two rows back, so only three rows are kept. For example, "cdua" is one swap away
   from "cuda". */
size_t sr_suggest_distance(const char *left, const char *right) {
    size_t height = strlen(left);
    size_t width = strlen(right);
    if (height > LONGEST_NAME || width > LONGEST_NAME) {
        return LONGEST_NAME;
    }
    if (height > width + MOST_EDITS || width > height + MOST_EDITS) {
        return LONGEST_NAME;
    }
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= width; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            size_t by_insertion_or_deletion = smaller(above[j], row[j - 1]) + 1;
            size_t by_change = above[j - 1];
            if (!same_letter(left[i - 1], right[j - 1])) {
                by_change++;
            }
            row[j] = smaller(by_insertion_or_deletion, by_change);
            bool swapped = i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                           same_letter(left[i - 2], right[j - 1]);
            if (swapped) {
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[height % 3][width];
}

static size_t common_prefix_length(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] && left[length] == right[length]) {
        length++;
    }
    return length;
}

const char *sr_suggest_nearest(const char *name, sr_strings candidates) {
    /* A plausible misspelling has at most one edit for every three letters. */
    size_t allowed_edits = smaller((strlen(name) + 2) / 3, MOST_EDITS);
    const char *nearest = NULL;
    size_t nearest_distance = allowed_edits + 1;
    SR_EACH(candidate, candidates) {
        size_t distance = sr_suggest_distance(name, *candidate);
        bool wins_tie = nearest && distance == nearest_distance &&
                        common_prefix_length(name, *candidate) > common_prefix_length(name, nearest);
        if (distance < nearest_distance || wins_tie) {
            nearest = *candidate;
            nearest_distance = distance;
        }
    }
    return nearest;
}

const char *sr_suggest_hint(sr_arena *arena, const char *name, sr_strings candidates) {
    const char *nearest = sr_suggest_nearest(name, candidates);
    if (!nearest) {
        return "";
    }
    return sr_text_format(arena, "; did you mean '%s'?", nearest);
}

/* Returns the number of texts in a sorted list that come before `name`. */
static size_t position_in(sr_strings sorted, const char *name) {
    size_t low = 0;
    size_t high = sorted.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(sorted.items[middle], name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

sr_strings sr_suggest_candidates(sr_suggester *suggester, const char *name) {
    sr_strings sorted = suggester->sorted;
    if (suggester->comparisons < MOST_COMPARISONS) {
        suggester->comparisons += sorted.count;
        return sorted;
    }
    size_t position = position_in(sorted, name);
    size_t first = position - smaller(position, NEIGHBOURS);
    size_t end = smaller(position + NEIGHBOURS, sorted.count);
    return (sr_strings){.items = sorted.items + first, .count = end - first};
}
