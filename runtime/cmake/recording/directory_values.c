#include "runtime/cmake/recording/directory_values.h"

#include <string.h>

static bool is_failed_search(const char *name, const char *value) {
    return sr_text_ends(name, "_FOUND") && (sr_text_equal(value, "0") || sr_text_equal(value, "FALSE"));
}

/* Returns the value of a variable in a directory, or NULL if it is unset.
   A package that is found inside a function leaves its targets behind, so its variables must count too.
   Any other value from a function counts only where there is no other. */
static const char *value_in(const sr_recorded_directory *directory, const sr_map *cache, const char *name) {
    const sr_recorded_assignment *last = sr_map_get(&directory->assignments, name);
    if (last && last->by_package && !is_failed_search(name, last->value)) {
        return last->value;
    }
    const char *value = sr_map_get(directory->values, name);
    if (!value) {
        value = sr_map_get(cache, name);
    }
    if (!value && last) {
        value = last->value;
    }
    return value;
}

/* Whether the variable has the same value in every directory. */
static bool is_common(const sr_recording *recording, const sr_map *cache, const char *name) {
    const sr_recorded_directory *top = recording->directories.items[0];
    const char *value = value_in(top, cache, name);
    SR_EACH(directory, recording->directories) {
        bool alike = (*directory)->values == top->values && !(*directory)->assignments.entries.count &&
                     !top->assignments.entries.count;
        if (!alike && !sr_text_equal(value_in(*directory, cache, name), value)) {
            return false;
        }
    }
    return true;
}

/* Returns the directory's values of `names`, or NULL if all are unset. `known` holds the maps of earlier
   directories under a text that spells out their contents, so that equal maps are shared. */
static const sr_map *own_values(sr_arena *arena, const sr_recorded_directory *directory, const sr_map *cache,
                                sr_strings names, sr_map *known) {
    sr_map *values = SR_NEW(arena, sr_map);
    sr_buffer contents = {.arena = arena};
    SR_EACH(name, names) {
        const char *value = value_in(directory, cache, *name);
        if (value) {
            sr_map_set(arena, values, *name, value);
            sr_buffer_print(&contents, "%td,%zu,%s", name - names.items, strlen(value), value);
        }
    }
    if (values->entries.count == 0) {
        return NULL;
    }
    sr_map_entry *entry = sr_map_enter(arena, known, sr_buffer_text(&contents));
    if (!entry->value) {
        entry->value = values;
    }
    return entry->value;
}

sr_directory_values sr_directory_values_resolve(sr_arena *arena, const sr_recording *recording,
                                                const sr_map *cache, sr_strings names) {
    sr_directory_values variables = {.others =
                                         SR_NEW_ARRAY(arena, const sr_map *, recording->directories.count)};
    sr_strings varying = {0};
    SR_EACH(name, names) {
        const char *value = value_in(recording->directories.items[0], cache, *name);
        if (!is_common(recording, cache, *name)) {
            SR_PUSH(arena, varying, *name);
        } else if (value) {
            sr_map_set(arena, &variables.common, *name, value);
        }
    }
    sr_map known = {0};
    SR_EACH(directory, recording->directories) {
        variables.others[(*directory)->index] = own_values(arena, *directory, cache, varying, &known);
    }
    return variables;
}
