/* The plan for programs: JSON, CMake code, and one line of flags. Scripts rely on all three. */
#include <string.h>

#include "runtime/report/report.h"
#include "runtime/system/quote.h"

enum { PLAN_FORMAT = 1, MOST_NAMES = 8 };

static void write_member(sr_buffer *out, const char *before, const char *key, const char *text) {
    sr_buffer_print(out, "%s\"%s\": ", before, key);
    if (text) {
        sr_quote_json(out, text);
    } else {
        sr_buffer_add(out, "null");
    }
}

static void write_step(sr_buffer *out, const sr_planned_step *step) {
    sr_buffer_add(out, "\"arguments\": ");
    sr_quote_json_list(out, step->arguments);
    sr_buffer_add(out, ", \"components\": ");
    sr_quote_json_list(out, step->components);
    sr_buffer_add_char(out, '}');
}

static void write_target(sr_buffer *out, const sr_planned_target *target) {
    write_member(out, "{", "name", target->target->name);
    write_member(out, ", ", "type", sr_target_type_name(target->target->type));
    sr_buffer_add(out, ",\n   \"compile\": {");
    SR_EACH(step, target->compiles) {
        sr_buffer_print(out, "%s\"%s\": {", step == target->compiles.items ? "" : ",\n               ",
                        sr_language_name(step->language));
        write_step(out, step);
    }
    sr_buffer_add(out, "},\n   \"link\": ");
    if (target->link) {
        sr_buffer_print(out, "{\"language\": \"%s\", ", sr_language_name(target->link->language));
        write_step(out, target->link);
    }
    sr_buffer_add(out, target->link ? "}" : "null}");
}

static int compare_optional(const char *left, const char *right) {
    return strcmp(left ? left : "", right ? right : "");
}

static int compare_diagnostics(const void *left_diagnostic, const void *right_diagnostic) {
    const sr_diagnostic *left = left_diagnostic;
    const sr_diagnostic *right = right_diagnostic;
    int order = (int)right->severity - (int)left->severity;
    order = order ? order : strcmp(left->message, right->message);
    order = order ? order : compare_optional(left->target, right->target);
    return order ? order : compare_optional(left->rule, right->rule);
}

static void write_diagnostics(sr_buffer *out, const sr_diagnostics *diagnostics) {
    sr_diagnostics sorted = {.arena = out->arena};
    sr_diagnostics_add_all(&sorted, diagnostics);
    SR_SORT(sorted.list, compare_diagnostics);
    SR_EACH(diagnostic, sorted.list) {
        write_member(out, diagnostic == sorted.list.items ? "\n  {" : ",\n  {", "severity",
                     sr_severity_name(diagnostic->severity));
        write_member(out, ", ", "message", diagnostic->message);
        write_member(out, ", ", "target", diagnostic->target);
        write_member(out, ", ", "rule", diagnostic->rule);
        sr_buffer_add_char(out, '}');
    }
}

void sr_report_json(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                    const sr_diagnostics *diagnostics) {
    sr_buffer_print(out, "{\"format\": %d,\n \"scorep\": ", PLAN_FORMAT);
    if (scorep.prefix) {
        write_member(out, "{", "prefix", scorep.prefix);
        write_member(out, ", ", "version", scorep.version);
    }
    sr_buffer_print(out, "%s,\n \"targets\": [", scorep.prefix ? "}" : "null");
    SR_EACH(target, plan->targets) {
        sr_buffer_add(out, target == plan->targets.items ? "\n  " : ",\n  ");
        write_target(out, target);
    }
    sr_buffer_add(out, "],\n \"components\": ");
    sr_quote_json_list(out, plan->components);
    sr_buffer_add(out, ",\n \"diagnostics\": [");
    write_diagnostics(out, diagnostics);
    sr_buffer_add(out, "]}\n");
}

void sr_report_cmake_list(sr_buffer *out, const char *name, sr_strings values) {
    sr_strings elements = {0};
    SR_EACH(value, values) {
        SR_PUSH(out->arena, elements, sr_text_replace(out->arena, *value, ";", "\\;"));
    }
    sr_buffer_add(out, "set(");
    bool plain = !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.+-")];
    sr_buffer_print(out, "%s ", plain ? name : sr_quote(out->arena, sr_quote_cmake, name));
    sr_quote_cmake(out, sr_strings_join(out->arena, elements, ";"));
    sr_buffer_add(out, ")\n");
}

static void set_step(sr_buffer *out, const sr_planned_target *target, const char *name,
                     const sr_planned_step *step) {
    sr_report_cmake_list(
        out, sr_text_format(out->arena, "SCOREP_RULES_%s_%s_ARGUMENTS", target->target->name, name),
        step->arguments);
}

void sr_report_cmake(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep) {
    sr_buffer_add(out, "# Written by scorep-rules run --format cmake.\n");
    sr_report_cmake_list(out, "SCOREP_RULES_COMPONENTS", plan->components);
    sr_report_cmake_list(out, "SCOREP_RULES_SCOREP_PREFIX",
                         (sr_strings){.items = &scorep.prefix, .count = scorep.prefix != NULL});
    sr_strings names = {0};
    SR_EACH(target, plan->targets) {
        if (target->compiles.count > 0 || target->link) {
            SR_PUSH(out->arena, names, target->target->name);
        }
        SR_EACH(step, target->compiles) {
            set_step(out, target, sr_language_name(step->language), step);
        }
        if (target->link) {
            set_step(out, target, "LINK", target->link);
        }
    }
    sr_report_cmake_list(out, "SCOREP_RULES_TARGETS", names);
}

/* Without --target, a project's executables are the candidates, or else whatever it links. */
static bool is_candidate(const sr_world *world, const sr_planned_target *planned, bool only_executables) {
    if (world->matched) {
        return world->matched[planned->target - world->model->targets.items];
    }
    return planned->link && (!only_executables || planned->target->type == SR_EXECUTABLE);
}

bool sr_report_flags(sr_buffer *out, const sr_evaluation *evaluation, sr_diagnostics *diagnostics) {
    sr_strings names = {0};
    const sr_planned_step *link = NULL;
    for (int pass = 0; pass < 2 && names.count == 0; pass++) {
        SR_EACH(target, evaluation->plan.targets) {
            if (is_candidate(evaluation->world, target, pass == 0)) {
                SR_PUSH(out->arena, names, target->target->name);
                link = target->link;
            }
        }
    }
    if (names.count > 1) {
        return sr_fail(diagnostics, "--format flags is for one target; choose among %s with --target",
                       sr_report_some(out->arena, names, MOST_NAMES));
    }
    if (!link) {
        return sr_fail(diagnostics, "--format flags gives a link's arguments, and Score-P links nothing "
                                    "here; choose a program with --target");
    }
    sr_buffer_print(out, "%s\n", sr_quote_command(out->arena, link->arguments));
    return true;
}
