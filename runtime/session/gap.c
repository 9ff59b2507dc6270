#include "runtime/session/gap.h"

#include <string.h>

/* Returns the argument nearest to `setting` that may do without its component, or NULL if there is none. For
   a variant such as --thread=omp:ompt that is the plain --thread=omp. Otherwise it turns the option off. */
static const char *lesser_argument(sr_arena *arena, const sr_setting *setting) {
    const sr_option *option = sr_option_of(setting->key);
    if (!option) {
        return NULL;
    }
    const char *off = sr_option_off(arena, option);
    if (off && setting->value && strchr(setting->value, ':')) {
        return sr_text_slice(arena, setting->text, strcspn(setting->text, ":"));
    }
    return off;
}

/* Adds a line that says how to do without the component, if there is a way. `cause` is the vote that needs
   it. */
static void add_advice(sr_buffer *details, const sr_vote *cause) {
    const char *instead = lesser_argument(details->arena, cause->setting);
    if (instead) {
        const char *strength = cause->strength == SR_FORCE ? "force " : "";
        sr_buffer_print(details, "\nto do without, add: -e 'always => %s%s'", strength, instead);
    }
}

sr_gap sr_gap_of_component(sr_arena *arena, const sr_evaluation *evaluation, const char *component,
                           const char *lack) {
    const sr_requirement *requirement = sr_map_get(&evaluation->requirements, component);
    const char *target = sr_evaluation_target(evaluation, requirement->target)->name;
    sr_buffer details = {.arena = arena};
    if (requirement->target_count > 1) {
        sr_buffer_print(&details, "'%s' and %zu more need it ", target, requirement->target_count - 1);
    } else {
        sr_buffer_print(&details, "'%s' needs it ", target);
    }
    /* Where an argument needs the component, the rule to name is the one that gave the argument. */
    const sr_rule *rule = requirement->rule;
    if (requirement->cause) {
        rule = requirement->cause->rule;
        sr_buffer_print(&details, "for %s from %s", requirement->cause->setting->text,
                        sr_rule_describe(arena, rule));
        add_advice(&details, requirement->cause);
    } else {
        sr_buffer_print(&details, "by %s", sr_rule_describe(arena, rule));
    }
    return (sr_gap){.brief = lack,
                    .statement = sr_text_format(arena, "lacks %s", lack),
                    .details = sr_buffer_text(&details),
                    .target = target,
                    .rule = rule->name};
}

sr_gap sr_gap_of_arguments(sr_arena *arena, const char *target, const char *arguments, const char *reason) {
    const char *brief = sr_text_format(arena, "refuses %s: %s", arguments, reason);
    const char *details = sr_text_format(arena,
                                         "'%s' has those arguments, and 'scorep-rules explain' shows their "
                                         "rules\nto do without, change or drop the argument in a rule",
                                         target);
    return (sr_gap){.brief = brief, .statement = brief, .details = details, .target = target};
}

sr_gap sr_gap_of_breakage(sr_arena *arena, const char *reason) {
    return (sr_gap){.brief = sr_text_format(arena, "a working scorep: %s", reason),
                    .statement = sr_text_format(arena, "does not work: %s", reason),
                    .details = "",
                    .is_breakage = true};
}
