#include "lang/base/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 128, MOST_EDITS = 4, MOST_COMPARISONS = 1000000, NEIGHBOURS = 8 };

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static bool same_letter(char left, char right) {
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

size_t sr_suggest_distance(const char *left, const char *right) {
    size_t height = strlen(left);
    size_t width = strlen(right);
    if (height > LONGEST_NAME || width > LONGEST_NAME || height > width + MOST_EDITS ||
        width > height + MOST_EDITS) {
        return LONGEST_NAME;
    }
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= width; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(left[i - 1], right[j - 1]));
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1])) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[height % 3][width];
}

static size_t shared_start(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] && left[length] == right[length]) {
        length++;
    }
    return length;
}

const char *sr_suggest_nearest(const char *name, sr_strings candidates) {
    const char *nearest = NULL;
    size_t bound = smaller((strlen(name) + 2) / 3, MOST_EDITS) + 1;
    SR_EACH(candidate, candidates) {
        size_t distance = sr_suggest_distance(name, *candidate);
        if (distance < bound ||
            (nearest && distance == bound && shared_start(name, *candidate) > shared_start(name, nearest))) {
            nearest = *candidate;
            bound = distance;
        }
    }
    return nearest;
}

const char *sr_suggest_hint(sr_arena *arena, const char *name, sr_strings candidates) {
    const char *nearest = sr_suggest_nearest(name, candidates);
    return nearest ? sr_text_format(arena, "; did you mean '%s'?", nearest) : "";
}

/* The number of texts that sort before `name`. */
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
