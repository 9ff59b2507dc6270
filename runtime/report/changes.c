#include "runtime/report/changes.h"

#include "runtime/report/names.h"

/* Further targets of one input, and further steps or sources of one target, are only counted. */
enum { MOST_TARGETS = 20, MOST_STEPS = 4 };

/* The commands of one target that have one change. */
typedef SR_VECTOR(const sr_digest_command *) command_list;

static const sr_map no_decisions = {0};

static const sr_decision *find_decision(const sr_map *decisions, const char *topic) {
    static const sr_decision undecided = {0};
    const sr_decision *decision = sr_map_get(decisions, topic);
    if (!decision) {
        return &undecided;
    }
    return decision;
}

/* Returns the heading for a decision that has changed. It names the rule that now decides, or else the one
   that did. */
static const char *describe_change(sr_arena *arena, const sr_decision *before, const sr_decision *after) {
    sr_buffer heading = {.arena = arena};
    if (!before->text) {
        sr_buffer_print(&heading, "+ %s", after->text);
    } else if (!after->text) {
        sr_buffer_print(&heading, "- %s", before->text);
    } else {
        sr_buffer_print(&heading, "~ %s becomes %s", before->text, after->text);
    }
    if (after->rule) {
        sr_buffer_print(&heading, ", by %s", after->rule);
    } else if (before->rule) {
        sr_buffer_print(&heading, ", formerly by %s", before->rule);
    }
    return sr_buffer_text(&heading);
}

static void compare_topic(sr_arena *arena, const sr_map *before, const sr_map *after, const char *topic,
                          sr_strings *headings) {
    const sr_decision *old = find_decision(before, topic);
    const sr_decision *new = find_decision(after, topic);
    if (!sr_text_equal(old->text, new->text)) {
        SR_PUSH(arena, *headings, describe_change(arena, old, new));
    }
}

/* Returns a heading for each decision that differs. */
static sr_strings compare_decisions(sr_arena *arena, const sr_map *before, const sr_map *after) {
    sr_strings headings = {0};
    /* All arguments come and go with the instrumentation, and would only hide that. */
    if (sr_map_find(before, SR_DIGEST_PLAIN) || sr_map_find(after, SR_DIGEST_PLAIN)) {
        compare_topic(arena, before, after, SR_DIGEST_PLAIN, &headings);
        return headings;
    }
    SR_EACH(entry, after->entries) {
        compare_topic(arena, before, after, entry->key, &headings);
    }
    SR_EACH(entry, before->entries) {
        if (!sr_map_find(after, entry->key)) {
            compare_topic(arena, before, after, entry->key, &headings);
        }
    }
    return headings;
}

/* Records that the change reaches the input, and one of its targets unless that is NULL. */
static void record(sr_changes *changes, const char *heading, const char *input, const char *target) {
    sr_map *inputs = SR_MAP_OBTAIN(changes->arena, &changes->by_heading, heading, sr_map);
    sr_strings *targets = SR_MAP_OBTAIN(changes->arena, inputs, input, sr_strings);
    if (target) {
        SR_PUSH(changes->arena, *targets, sr_text_copy(changes->arena, target));
    }
}

static void count_command(sr_arena *arena, sr_map *counts, const sr_digest_command *command) {
    ++*SR_MAP_OBTAIN(arena, counts, command->step, size_t);
}

/* Returns the target's name, with the steps or sources that have changed unless that is all of them. */
static const char *describe_commands(sr_arena *arena, const char *name, const sr_digest_target *target,
                                     command_list changed) {
    if (changed.count == target->commands.entries.count) {
        return name;
    }
    sr_map all_counts = {0};
    SR_EACH(entry, target->commands.entries) {
        count_command(arena, &all_counts, entry->value);
    }
    sr_map changed_counts = {0};
    SR_EACH(command, changed) {
        count_command(arena, &changed_counts, *command);
    }
    sr_map names = {0};
    SR_EACH(command, changed) {
        const char *step = (*command)->step;
        bool is_whole =
            *(size_t *)sr_map_get(&all_counts, step) == *(size_t *)sr_map_get(&changed_counts, step);
        if (is_whole || !(*command)->source) {
            sr_map_mark(arena, &names, step);
        } else {
            sr_map_mark(arena, &names, (*command)->source);
        }
    }
    return sr_text_format(arena, "%s [%s]", name,
                          sr_names_abridge(arena, sr_map_keys(arena, &names), MOST_STEPS));
}

/* Records the changes of one target, and returns whether there are any. */
static bool compare_target(sr_changes *changes, const char *input, const char *name,
                           const sr_digest_target *before, const sr_digest_target *after) {
    sr_arena scratch = {0};
    sr_map by_heading = {0};
    SR_EACH(entry, after->commands.entries) {
        const sr_digest_command *new = entry->value;
        const sr_digest_command *old = sr_map_get(&before->commands, entry->key);
        const sr_map *old_decisions = &no_decisions;
        if (old) {
            old_decisions = old->decisions;
        }
        sr_strings headings = compare_decisions(&scratch, old_decisions, new->decisions);
        SR_EACH(heading, headings) {
            command_list *commands = SR_MAP_OBTAIN(&scratch, &by_heading, *heading, command_list);
            SR_PUSH(&scratch, *commands, new);
        }
    }
    SR_EACH(entry, by_heading.entries) {
        record(changes, entry->key, input,
               describe_commands(&scratch, name, after, *(command_list *)entry->value));
    }
    sr_strings headings = compare_decisions(&scratch, &before->messages, &after->messages);
    SR_EACH(heading, headings) {
        record(changes, *heading, input, name);
    }
    bool has_changed = by_heading.entries.count > 0 || headings.count > 0;
    sr_arena_free(&scratch);
    return has_changed;
}

void sr_changes_add(sr_changes *changes, const char *input, const sr_digest *before, const sr_digest *after) {
    sr_strings headings = compare_decisions(changes->arena, &before->decisions, &after->decisions);
    SR_EACH(heading, headings) {
        record(changes, *heading, input, NULL);
    }
    bool has_changed = headings.count > 0;
    SR_EACH(entry, after->targets.entries) {
        /* Rules make no targets, so one is new only if the project was edited between the two digests. */
        static const sr_digest_target absent = {0};
        const sr_digest_target *old = sr_map_get(&before->targets, entry->key);
        if (!old) {
            old = &absent;
        }
        has_changed |= compare_target(changes, input, entry->key, old, entry->value);
    }
    changes->input_count++;
    if (has_changed) {
        changes->changed_input_count++;
    }
}

void sr_changes_write(sr_buffer *out, const sr_changes *changes) {
    SR_EACH(change, changes->by_heading.entries) {
        sr_buffer_print(out, "%s\n", change->key);
        const sr_map *inputs = change->value;
        SR_EACH(input, inputs->entries) {
            const sr_strings *targets = input->value;
            sr_buffer_print(out, "    %s", input->key);
            if (targets->count > 0) {
                sr_buffer_print(out, ": %s", sr_names_abridge(out->arena, *targets, MOST_TARGETS));
            }
            sr_buffer_add_char(out, '\n');
        }
    }
    size_t count = changes->by_heading.entries.count;
    sr_buffer_print(out, "%zu change%s, in %zu of %zu input%s\n", count, sr_text_plural(count),
                    changes->changed_input_count, changes->input_count, sr_text_plural(changes->input_count));
}
