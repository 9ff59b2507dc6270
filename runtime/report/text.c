/* The plan for a person: targets with the same arguments share an entry. */
#include <string.h>

#include "runtime/report/report.h"
#include "runtime/system/quote.h"

enum { NAME_COLUMN = 30, LINE_WIDTH = 100, MOST_NAME_LINES = 3 };

typedef struct {
    const char *steps; /* One line without an end if they agree. Otherwise a whole line for each. */
    sr_strings names;
} group;

const char *sr_report_some(sr_arena *arena, sr_strings names, size_t most) {
    size_t left_out = names.count > most ? names.count - most : 0;
    names.count -= left_out;
    const char *shown = sr_strings_join(arena, names, ", ");
    return left_out ? sr_text_format(arena, "%s and %zu more", shown, left_out) : shown;
}

static const char *arguments_of(sr_arena *arena, const sr_planned_step *step) {
    return step->arguments.count ? sr_quote_command(arena, step->arguments) : "(no arguments)";
}

static const char *describe_steps(sr_arena *arena, const sr_planned_target *target) {
    if (target->compiles.count == 0) {
        return target->link ? sr_text_format(arena, "link only: %s", arguments_of(arena, target->link))
                            : "(not instrumented)";
    }
    const char *first = arguments_of(arena, &target->compiles.items[0]);
    bool agree = !target->link || strcmp(first, arguments_of(arena, target->link)) == 0;
    sr_buffer lines = {.arena = arena};
    SR_EACH(step, target->compiles) {
        const char *arguments = arguments_of(arena, step);
        agree = agree && strcmp(first, arguments) == 0;
        sr_buffer_print(&lines, "    %-8s %s\n", sr_language_name(step->language), arguments);
    }
    if (target->link) {
        sr_buffer_print(&lines, "    %-8s %s\n", "link", arguments_of(arena, target->link));
    }
    return agree ? first : sr_buffer_text(&lines);
}

static void write_names(sr_buffer *out, sr_strings names) {
    size_t column = 0;
    size_t lines = 1;
    for (size_t i = 0; i < names.count; i++) {
        bool wraps = column > 0 && column + strlen(names.items[i]) + 2 > LINE_WIDTH;
        if (wraps && lines++ == MOST_NAME_LINES) {
            sr_buffer_print(out, " and %zu more", names.count - i);
            break;
        }
        sr_buffer_print(out, "%s%s", wraps ? ",\n" : i > 0 ? ", " : "", names.items[i]);
        column = (wraps ? 0 : column) + strlen(names.items[i]) + 2;
    }
    sr_buffer_add_char(out, '\n');
}

/* The width of the group's names if they fit in front of its arguments, or 0. */
static size_t short_width(const group *entry) {
    size_t width = 0;
    for (size_t i = 0; i < entry->names.count && width <= NAME_COLUMN; i++) {
        width += strlen(entry->names.items[i]) + 2;
    }
    return !sr_text_ends(entry->steps, "\n") && (width <= NAME_COLUMN || entry->names.count == 1) ? width : 0;
}

static void write_groups(sr_buffer *out, const sr_map *groups) {
    size_t column = 0;
    SR_EACH(entry, groups->entries) {
        size_t width = short_width(entry->value);
        column = width > column && width <= NAME_COLUMN ? width : column;
    }
    bool was_short = false;
    SR_EACH(entry, groups->entries) {
        const group *targets = entry->value;
        bool is_short = short_width(targets) > 0;
        sr_buffer_add(out, entry != groups->entries.items && !(is_short && was_short) ? "\n" : "");
        if (is_short) {
            sr_buffer_print(out, "%-*s  %s\n", column > 2 ? (int)column - 2 : 0,
                            sr_strings_join(out->arena, targets->names, ", "), targets->steps);
        } else {
            bool agree = !sr_text_ends(targets->steps, "\n");
            write_names(out, targets->names);
            sr_buffer_print(out, "%s%s%s", agree ? "    " : "", targets->steps, agree ? "\n" : "");
        }
        was_short = is_short;
    }
}

void sr_report_text(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep) {
    sr_arena *arena = out->arena;
    sr_map groups = {0};
    SR_EACH(target, plan->targets) {
        const char *steps = describe_steps(arena, target);
        group *targets = SR_MAP_OBTAIN(arena, &groups, steps, group);
        targets->steps = steps;
        SR_PUSH(arena, targets->names, target->target->name);
    }
    write_groups(out, &groups);
    sr_buffer_print(out, "%s%zu target%s", groups.entries.count ? "\n" : "", plan->targets.count,
                    sr_text_plural(plan->targets.count));
    if (scorep.prefix) {
        sr_buffer_print(out, ", for Score-P %s in %s", scorep.version, scorep.prefix);
    }
    sr_buffer_add(out, ".\n");
    if (plan->components.count > 0) {
        sr_buffer_print(out, "Components: %s\n", sr_strings_join(arena, plan->components, " "));
    }
}
