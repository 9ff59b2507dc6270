/* Comparing each name with each would be quadratic. But two names that are one slip apart have a common
   "stem", which is the name in lower case with at most one character left out. For example, "kernel" is a
   stem of itself and of "kernels", and "kerels" is one of "kernels" and of "kerenls". So the stems of the
   doubted names, which are usually few, go into a map, and those of each known name are looked up in it. */
#include "runtime/model/json/near_names.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/suggest.h"

enum {
    SHORTEST_WITH_SLIP = 4,
    LONGEST_NAME = 64,
    MOST_WITH_ONE_STEM =
        4 /* Further names with the same stem are found by their other stems, or not at all. */
};

/* Writes the name's stem without the character at `left_out`. At the name's length, it leaves out none. */
static void write_stem(char *stem, const char *name, size_t left_out) {
    for (size_t i = 0; name[i]; i++) {
        if (i != left_out) {
            *stem++ = (char)tolower((unsigned char)name[i]);
        }
    }
    *stem = '\0';
}

/* Returns a map from each stem to the sr_strings of the names that have it. */
static sr_map index_stems(sr_arena *arena, sr_strings names) {
    sr_map by_stem = {0};
    SR_EACH(name, names) {
        size_t length = strlen(*name);
        for (size_t left_out = 0; length <= LONGEST_NAME && left_out <= length; left_out++) {
            char stem[LONGEST_NAME + 1];
            write_stem(stem, *name, left_out);
            sr_strings *holders = SR_MAP_OBTAIN(arena, &by_stem, stem, sr_strings);
            if (holders->count < MOST_WITH_ONE_STEM) {
                SR_PUSH(arena, *holders, *name);
            }
        }
    }
    return by_stem;
}

static bool is_near(const char *doubted, const char *known) {
    size_t distance = sr_suggest_distance(doubted, known);
    return distance == 0 || (distance == 1 && strlen(doubted) >= SHORTEST_WITH_SLIP);
}

sr_map sr_near_names_find(sr_arena *arena, sr_strings doubted, sr_strings known) {
    sr_map found = {0};
    if (doubted.count == 0) {
        return found;
    }
    sr_map by_stem = index_stems(arena, doubted);
    SR_EACH(name, known) {
        size_t length = strlen(*name);
        for (size_t left_out = 0; length <= LONGEST_NAME && left_out <= length; left_out++) {
            char stem[LONGEST_NAME + 1];
            write_stem(stem, *name, left_out);
            const sr_strings *holders = sr_map_get(&by_stem, stem);
            for (size_t i = 0; holders && i < holders->count; i++) {
                if (!sr_map_find(&found, holders->items[i]) && is_near(holders->items[i], *name)) {
                    sr_map_set(arena, &found, holders->items[i], *name);
                }
            }
        }
    }
    return found;
}
