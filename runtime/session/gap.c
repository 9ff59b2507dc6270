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

/* Adds the line that says what the user can do. `cause` is the vote that needs the component, or NULL. */
static void add_advice(sr_buffer *message, const sr_vote *cause) {
    sr_buffer_add(message, "load another Score-P module");
    if (!cause) {
        return;
    }
    const char *instead = lesser_argument(message->arena, cause->setting);
    if (instead) {
        const char *strength = cause->strength == SR_FORCE ? "force " : "";
        sr_buffer_print(message, ", or do without: -e 'always => %s%s'", strength, instead);
    }
}

sr_gap sr_gap_of_component(sr_arena *arena, const sr_installation *installation,
                           const sr_evaluation *evaluation, const char *component, const char *lack) {
    const sr_requirement *requirement = sr_map_get(&evaluation->requirements, component);
    const char *target = sr_evaluation_target(evaluation, requirement->target)->name;
    sr_buffer message = {.arena = arena};
    sr_buffer_print(&message, "%s lacks %s\n", sr_installation_title(arena, installation), lack);
    if (requirement->target_count > 1) {
        sr_buffer_print(&message, "'%s' and %zu more need it ", target, requirement->target_count - 1);
    } else {
        sr_buffer_print(&message, "'%s' needs it ", target);
    }
    /* Where an argument needs the component, the rule to name is the one that gave the argument. */
    const sr_rule *rule = requirement->rule;
    if (requirement->cause) {
        rule = requirement->cause->rule;
        sr_buffer_print(&message, "for %s from %s\n", requirement->cause->setting->text,
                        sr_rule_describe(arena, rule));
    } else {
        sr_buffer_print(&message, "by %s\n", sr_rule_describe(arena, rule));
    }
    add_advice(&message, requirement->cause);
    sr_diagnostic error = {
        .severity = SR_ERROR, .message = sr_buffer_text(&message), .target = target, .rule = rule->name};
    return (sr_gap){.brief = lack, .message = error};
}

sr_gap sr_gap_of_arguments(sr_arena *arena, const sr_installation *installation, const char *target,
                           const char *arguments, const char *reason) {
    const char *brief = sr_text_format(arena, "refuses %s: %s", arguments, reason);
    const char *message =
        sr_text_format(arena,
                       "%s %s\n"
                       "'%s' has those arguments, and 'scorep-rules explain' shows their rules\n"
                       "load another Score-P module, or change or drop the argument in a rule",
                       sr_installation_title(arena, installation), brief, target);
    return (sr_gap){.brief = brief, .message = {.severity = SR_ERROR, .message = message, .target = target}};
}

sr_gap sr_gap_of_breakage(sr_arena *arena, const sr_installation *installation, const char *reason) {
    const char *message =
        sr_text_format(arena, "%s does not work: %s", sr_installation_title(arena, installation), reason);
    return (sr_gap){.brief = sr_text_format(arena, "a working scorep: %s", reason),
                    .message = {.severity = SR_WARNING, .message = message}};
}
