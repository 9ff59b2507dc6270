#include "runtime/applied/changes.h"

#include "runtime/report/names.h"
#include "runtime/stored/plan.h"

enum { MOST_NAMES = 4, MOST_CHANGES = 4 };

/* How one target differs. */
typedef struct {
    bool was_there, is_there;
    bool gains_scorep, loses_scorep; /* Some step that both plans have has become instrumented, or plain. */
    sr_strings gained, lost;         /* The arguments and flags that some such step gains, and loses. */
} target_change;

static sr_strings words_of(sr_arena *arena, const sr_stored_step *step) {
    sr_strings words = {0};
    sr_strings_append(arena, &words, step->arguments);
    sr_strings_append(arena, &words, step->path_arguments);
    sr_strings_append(arena, &words, step->flags);
    return words;
}

static void add_missing(sr_arena *arena, sr_strings words, sr_strings others, sr_strings *missing) {
    SR_EACH(word, words) {
        if (!sr_strings_have(others, *word) && !sr_strings_have(*missing, *word)) {
            SR_PUSH(arena, *missing, *word);
        }
    }
}

static void compare_step(sr_arena *arena, sr_table old, sr_table plan, sr_step_key key,
                         target_change *change) {
    sr_stored_step before;
    sr_stored_step after;
    bool was_there = sr_stored_step_find(arena, old, key, &before);
    bool is_there = sr_stored_step_find(arena, plan, key, &after);
    change->was_there |= was_there;
    change->is_there |= is_there;
    if (!was_there || !is_there) {
        return;
    }
    change->gains_scorep |= after.instrumented && !before.instrumented;
    change->loses_scorep |= before.instrumented && !after.instrumented;
    if (before.instrumented && after.instrumented) {
        add_missing(arena, words_of(arena, &after), words_of(arena, &before), &change->gained);
        add_missing(arena, words_of(arena, &before), words_of(arena, &after), &change->lost);
    }
}

/* Returns what has become of a target, or "" if nothing has. */
static const char *describe(sr_arena *arena, const target_change *change) {
    if (!change->was_there) {
        return "new";
    }
    if (!change->is_there) {
        return "gone";
    }
    sr_strings parts = {0};
    if (change->gains_scorep) {
        SR_PUSH(arena, parts, "now instrumented");
    }
    if (change->loses_scorep) {
        SR_PUSH(arena, parts, "now plain");
    }
    if (change->gained.count > 0) {
        SR_PUSH(arena, parts,
                sr_text_format(arena, "now with %s", sr_strings_join(arena, change->gained, " ")));
    }
    if (change->lost.count > 0) {
        SR_PUSH(arena, parts,
                sr_text_format(arena, "now without %s", sr_strings_join(arena, change->lost, " ")));
    }
    return sr_strings_join(arena, parts, ", ");
}

const char *sr_changes_describe(sr_arena *arena, sr_table old, sr_table plan) {
    sr_strings keys = sr_table_keys(arena, old, SR_PLAN_KEY_STEPS);
    sr_strings_append(arena, &keys, sr_table_keys(arena, plan, SR_PLAN_KEY_STEPS));
    sr_strings_sort_unique(&keys);
    return sr_changes_describe_steps(arena, old, plan, keys);
}

const char *sr_changes_describe_steps(sr_arena *arena, sr_table old, sr_table plan, sr_strings keys) {
    sr_map changes = {0};
    SR_EACH(text, keys) {
        sr_step_key key = sr_step_key_parse(arena, *text);
        if (*key.target) {
            compare_step(arena, old, plan, key, SR_MAP_OBTAIN(arena, &changes, key.target, target_change));
        }
    }
    sr_map targets_by_change = {0};
    SR_EACH(entry, changes.entries) {
        const char *change = describe(arena, entry->value);
        if (*change) {
            sr_strings *targets = SR_MAP_OBTAIN(arena, &targets_by_change, change, sr_strings);
            SR_PUSH(arena, *targets, entry->key);
        }
    }
    sr_strings parts = {0};
    SR_EACH(entry, targets_by_change.entries) {
        if (parts.count == MOST_CHANGES) {
            SR_PUSH(arena, parts, "and more");
            break;
        }
        const sr_strings *targets = entry->value;
        SR_PUSH(arena, parts,
                sr_text_format(arena, "%s: %s", sr_names_abridge(arena, *targets, MOST_NAMES), entry->key));
    }
    if (parts.count == 0) {
        return NULL;
    }
    return sr_strings_join(arena, parts, "; ");
}
