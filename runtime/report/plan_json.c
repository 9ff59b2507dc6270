/* The plan as JSON.

   It is written directly and not through cJSON. Scripts search and compare its lines, of which each step has
   one, and cJSON prints either no line ends or one after every member. cJSON also passes on bytes that are
   not UTF-8, which would make the whole output unreadable to a strict parser. */
#include <string.h>

#include "runtime/plan/result.h"
#include "runtime/report/plan_formats.h"
#include "runtime/system/quote.h"

/* The value of the member "format". It changes only if a reader of the old one would be misled. */
enum { PLAN_FORMAT = 1 };

/* Writes `before` as it is, and then the text as a JSON string, or null if it is NULL. */
static void write_text(sr_buffer *out, const char *before, const char *text) {
    sr_buffer_add(out, before);
    if (text) {
        sr_quote_json(out, text);
    } else {
        sr_buffer_add(out, "null");
    }
}

/* Writes `before` as it is, and then the texts as a JSON list. */
static void write_list(sr_buffer *out, const char *before, sr_strings texts) {
    sr_buffer_add(out, before);
    sr_quote_json_list(out, texts);
}

/* Writes the members that a compile and a link have in common. */
static void write_step_members(sr_buffer *out, const sr_planned_step *step) {
    write_list(out, "\"arguments\": ", step->arguments);
    write_list(out, ", \"components\": ", step->components);
    if (step->flags.count > 0) {
        write_list(out, ", \"flags\": ", step->flags);
    }
}

/* Writes the member "environment", from each variable's name to its value, if there are any. */
static void write_environment(sr_buffer *out, sr_strings variables) {
    if (variables.count == 0) {
        return;
    }
    const char *separator = "";
    sr_buffer_add(out, ", \"environment\": {");
    SR_EACH(variable, variables) {
        size_t name_length = strcspn(*variable, "=");
        write_text(out, separator, sr_text_slice(out->arena, *variable, name_length));
        write_text(out, ": ", *variable + name_length + 1);
        separator = ", ";
    }
    sr_buffer_add_char(out, '}');
}

/* Writes the member "skipped", from each language to its skipped sources, if there are any. */
static void write_skipped(sr_buffer *out, sr_planned_steps skipped) {
    if (skipped.count == 0) {
        return;
    }
    const char *separator = "";
    sr_buffer_add(out, ",\n   \"skipped\": {");
    SR_EACH(step, skipped) {
        write_text(out, separator, sr_language_name(step->language));
        write_list(out, ": ", step->sources);
        separator = ", ";
    }
    sr_buffer_add_char(out, '}');
}

/* Writes the member "groups", with each of the target's compiles in the language. */
static void write_groups(sr_buffer *out, const sr_planned_target *target, sr_language language) {
    const char *separator = "";
    sr_buffer_add(out, ", \"groups\": [");
    SR_EACH(step, target->compiles) {
        if (step->language == language) {
            sr_buffer_add(out, separator);
            write_list(out, "\n                 {\"sources\": ", step->sources);
            sr_buffer_add(out, ", ");
            write_step_members(out, step);
            sr_buffer_add_char(out, '}');
            separator = ",";
        }
    }
    sr_buffer_add_char(out, ']');
}

/* Writes a member for each language. One whose sources differ shows the step that most of them have, for
   readers that expect only one, and then lists all its steps. */
static void write_compiles(sr_buffer *out, const sr_planned_target *target) {
    const char *separator = "";
    sr_buffer_add_char(out, '{');
    SR_EACH(step, target->compiles) {
        if (step != target->compiles.items && step[-1].language == step->language) {
            continue;
        }
        write_text(out, separator, sr_language_name(step->language));
        sr_buffer_add(out, ": {");
        write_step_members(out, step);
        if (step->shares_language) {
            write_groups(out, target, step->language);
        }
        sr_buffer_add_char(out, '}');
        separator = ",\n               ";
    }
    sr_buffer_add_char(out, '}');
}

static void write_link(sr_buffer *out, const sr_planned_step *link) {
    if (!link) {
        sr_buffer_add(out, "null");
        return;
    }
    write_text(out, "{\"language\": ", sr_language_name(link->language));
    sr_buffer_add(out, ", ");
    write_step_members(out, link);
    write_environment(out, link->environment);
    sr_buffer_add_char(out, '}');
}

static void write_targets(sr_buffer *out, const sr_plan *plan) {
    const char *separator = "";
    sr_buffer_add_char(out, '[');
    SR_EACH(target, plan->targets) {
        sr_buffer_add(out, separator);
        write_text(out, "\n  {\"name\": ", target->target->name);
        write_text(out, ", \"type\": ", sr_target_type_name(target->target->type));
        sr_buffer_add(out, ",\n   \"compile\": ");
        write_compiles(out, target);
        write_skipped(out, target->skipped);
        sr_buffer_add(out, ",\n   \"link\": ");
        write_link(out, target->link);
        sr_buffer_add_char(out, '}');
        separator = ",";
    }
    sr_buffer_add_char(out, ']');
}

static void write_diagnostics(sr_buffer *out, const sr_diagnostics *diagnostics) {
    sr_diagnostics sorted = sr_result_sort_messages(out->arena, diagnostics);
    const char *separator = "";
    sr_buffer_add_char(out, '[');
    SR_EACH(diagnostic, sorted.list) {
        sr_buffer_add(out, separator);
        write_text(out, "\n  {\"severity\": ", sr_severity_name(diagnostic->severity));
        write_text(out, ", \"message\": ", diagnostic->message);
        write_text(out, ", \"target\": ", diagnostic->target);
        write_text(out, ", \"rule\": ", diagnostic->rule);
        sr_buffer_add_char(out, '}');
        separator = ",";
    }
    sr_buffer_add_char(out, ']');
}

static void write_installation(sr_buffer *out, sr_scorep_values scorep) {
    if (!scorep.prefix) {
        sr_buffer_add(out, "null");
        return;
    }
    write_text(out, "{\"prefix\": ", scorep.prefix);
    write_text(out, ", \"version\": ", scorep.version);
    if (scorep.module) {
        write_text(out, ", \"module\": ", scorep.module);
    }
    sr_buffer_add_char(out, '}');
}

void sr_plan_write_json(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                        const sr_diagnostics *diagnostics) {
    sr_buffer_print(out, "{\"format\": %d,\n \"scorep\": ", PLAN_FORMAT);
    write_installation(out, scorep);
    sr_buffer_add(out, ",\n \"targets\": ");
    write_targets(out, plan);
    write_list(out, ",\n \"components\": ", plan->components);
    sr_buffer_add(out, ",\n \"diagnostics\": ");
    write_diagnostics(out, diagnostics);
    sr_buffer_add(out, "}\n");
}
