/* The plan for a person. It first says what will be recorded. Targets with the same arguments form a group,
   which takes one line if it is small and all steps have the same arguments, and otherwise a block:

       core, util  --io=posix

       app
           C        --io=posix
           link     --io=posix --mpp=mpi
*/
#include <string.h>

#include "runtime/report/plan_formats.h"
#include "runtime/report/step_lines.h"
#include "runtime/system/quote.h"

enum {
    NAME_COLUMN = 30,   /* The names of a one-line group take at most this width, unless there is only one. */
    LINE_WIDTH = 100,   /* The names of a block are wrapped at this width. */
    MOST_NAME_LINES = 3 /* The names of a block that do not fit in this many lines are only counted. */
};

/* What is shown of a target's steps. */
typedef struct {
    const char *text;
    bool has_line_for_each; /* The text is a whole line for each step. Otherwise it is one, without an end. */
} steps_text;

/* The targets whose steps are shown alike. */
typedef struct {
    steps_text steps;
    sr_strings names;
} target_group;

static const char *describe_arguments(sr_arena *arena, const sr_planned_step *step) {
    if (step->arguments.count == 0) {
        return "(no arguments)";
    }
    return sr_quote_command(arena, step->arguments);
}

/* Whether the step has nothing to show but its arguments, and those are shown as `expected`. */
static bool has_only(sr_arena *arena, const sr_planned_step *step, const char *expected) {
    return step->flags.count == 0 && step->environment.count == 0 &&
           strcmp(describe_arguments(arena, step), expected) == 0;
}

/* Returns the arguments of all the target's steps, of which it has at least one. Returns NULL if they differ,
   or if there is more to show. */
static const char *describe_common_arguments(sr_arena *arena, const sr_planned_target *target) {
    const sr_planned_step *first = target->link;
    if (target->compiles.count > 0) {
        first = &target->compiles.items[0];
    }
    const char *arguments = describe_arguments(arena, first);
    bool all_alike =
        target->skipped.count == 0 && (!target->link || has_only(arena, target->link, arguments));
    SR_EACH(step, target->compiles) {
        all_alike &= has_only(arena, step, arguments);
    }
    if (!all_alike) {
        return NULL;
    }
    return arguments;
}

static steps_text describe_steps(sr_arena *arena, const sr_planned_target *target) {
    if (target->compiles.count == 0 && !target->link) {
        return (steps_text){.text = "(not instrumented)"};
    }
    const char *common = describe_common_arguments(arena, target);
    if (common && target->compiles.count == 0) {
        return (steps_text){.text = sr_text_format(arena, "link only: %s", common)};
    }
    if (common) {
        return (steps_text){.text = common};
    }
    sr_buffer lines = {.arena = arena};
    sr_step_lines_write(&lines, target, describe_arguments);
    return (steps_text){.text = sr_buffer_text(&lines), .has_line_for_each = true};
}

/* Returns the room that a name takes in a list, with the comma and the space after it. */
static size_t width_in_list(const char *name) {
    return strlen(name) + strlen(", ");
}

/* Returns the room that the names take, or any number above NAME_COLUMN if it is more than that. */
static size_t width_of_names(const target_group *group) {
    size_t width = 0;
    for (size_t i = 0; i < group->names.count && width <= NAME_COLUMN; i++) {
        width += width_in_list(group->names.items[i]);
    }
    return width;
}

static bool takes_one_line(const target_group *group) {
    return !group->steps.has_line_for_each &&
           (group->names.count == 1 || width_of_names(group) <= NAME_COLUMN);
}

/* Returns the width that the names of one-line groups are padded to. A single overlong name does not
   count. */
static int find_name_width(const sr_map *groups) {
    size_t widest = strlen(", ");
    SR_EACH(entry, groups->entries) {
        size_t width = width_of_names(entry->value);
        if (takes_one_line(entry->value) && width > widest && width <= NAME_COLUMN) {
            widest = width;
        }
    }
    return (int)(widest - strlen(", "));
}

static void write_wrapped_names(sr_buffer *out, sr_strings names) {
    size_t column = 0;
    size_t line_count = 1;
    for (size_t i = 0; i < names.count; i++) {
        size_t width = width_in_list(names.items[i]);
        if (i > 0 && column + width > LINE_WIDTH) {
            if (line_count == MOST_NAME_LINES) {
                sr_buffer_print(out, " and %zu more", names.count - i);
                break;
            }
            sr_buffer_add(out, ",\n");
            line_count++;
            column = 0;
        } else if (i > 0) {
            sr_buffer_add(out, ", ");
        }
        sr_buffer_add(out, names.items[i]);
        column += width;
    }
    sr_buffer_add_char(out, '\n');
}

static void write_block(sr_buffer *out, const target_group *group) {
    write_wrapped_names(out, group->names);
    if (group->steps.has_line_for_each) {
        sr_buffer_add(out, group->steps.text);
    } else {
        sr_buffer_print(out, "    %s\n", group->steps.text);
    }
}

/* Writes the groups, with an empty line between any two of which one is a block. */
static void write_groups(sr_buffer *out, const sr_map *groups) {
    int name_width = find_name_width(groups);
    const target_group *previous = NULL;
    SR_EACH(entry, groups->entries) {
        const target_group *group = entry->value;
        if (previous && !(takes_one_line(previous) && takes_one_line(group))) {
            sr_buffer_add_char(out, '\n');
        }
        if (takes_one_line(group)) {
            sr_buffer_print(out, "%-*s  %s\n", name_width, sr_strings_join(out->arena, group->names, ", "),
                            group->steps.text);
        } else {
            write_block(out, group);
        }
        previous = group;
    }
}

void sr_plan_write_text(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep) {
    sr_arena *arena = out->arena;
    sr_map groups = {0};
    SR_EACH(target, plan->targets) {
        steps_text steps = describe_steps(arena, target);
        target_group *group = SR_MAP_OBTAIN(arena, &groups, steps.text, target_group);
        group->steps = steps;
        SR_PUSH(arena, group->names, target->target->name);
    }
    if (plan->recorded.count > 0) {
        sr_buffer_print(out, "Will record: %s.\n\n", sr_strings_join(arena, plan->recorded, ", "));
    }
    write_groups(out, &groups);
    if (plan->targets.count > 0) {
        sr_buffer_add_char(out, '\n');
    }
    sr_buffer_print(out, "%zu target%s", plan->targets.count, sr_text_plural(plan->targets.count));
    if (scorep.prefix) {
        sr_buffer_print(out, ", for Score-P %s in %s", scorep.version, scorep.prefix);
    }
    sr_buffer_add(out, ".\n");
    if (scorep.module) {
        sr_buffer_print(out, "Load it with: %s\n", sr_quote_module_load(arena, scorep.module));
    }
}
