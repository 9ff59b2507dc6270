/* The plan for programs: JSON, CMake code, and one line of flags. Scripts rely on all three. */
#include <string.h>

#include "runtime/launch/value.h"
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

/* Returns why CMake would join the element to the one after it in a list, or NULL if it would not.
   It does not split at a semicolon that follows a backslash, nor while the brackets so far do not pair up,
   and it has no escape for either. */
static const char *why_cmake_joins(const char *element) {
    if (sr_text_ends(element, "\\")) {
        return "it ends in a backslash";
    }
    long depth = 0;
    for (const char *at = element; *at; at++) {
        if (*at == '[') {
            depth++;
        } else if (*at == ']') {
            depth--;
        }
    }
    if (depth != 0) {
        return "its square brackets do not pair up";
    }
    return NULL;
}

bool sr_report_cmake_list(sr_buffer *out, const char *name, sr_strings values, sr_diagnostics *diagnostics) {
    sr_strings elements = {0};
    for (size_t i = 0; i < values.count; i++) {
        const char *problem = why_cmake_joins(values.items[i]);
        if (problem && i + 1 < values.count) {
            return sr_fail(diagnostics,
                           "CMake cannot keep '%s' as one element of the list %s, as %s; change it, or use "
                           "--format json",
                           values.items[i], name, problem);
        }
        SR_PUSH(out->arena, elements, sr_text_replace(out->arena, values.items[i], ";", "\\;"));
    }
    const char *list = sr_strings_join(out->arena, elements, ";");
    if (name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.+-")]) {
        name = sr_quote(out->arena, sr_quote_cmake, name);
    }
    /* set() takes these two values for its keywords, even in quotes. */
    if (sr_text_equal(list, "CACHE") || sr_text_equal(list, "PARENT_SCOPE")) {
        sr_buffer_print(out, "string(CONCAT %s ", name);
    } else {
        sr_buffer_print(out, "set(%s ", name);
    }
    sr_quote_cmake(out, list);
    sr_buffer_add(out, ")\n");
    return true;
}

static bool set_step(sr_buffer *out, const sr_planned_target *target, const char *name,
                     const sr_planned_step *step, sr_diagnostics *diagnostics) {
    return sr_report_cmake_list(
        out, sr_text_format(out->arena, "SCOREP_RULES_%s_%s_ARGUMENTS", target->target->name, name),
        step->arguments, diagnostics);
}

bool sr_report_cmake(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                     sr_diagnostics *diagnostics) {
    sr_buffer_add(out, "# Written by scorep-rules run --format cmake.\n");
    sr_strings prefix = {.items = &scorep.prefix, .count = scorep.prefix != NULL};
    if (!sr_report_cmake_list(out, "SCOREP_RULES_COMPONENTS", plan->components, diagnostics) ||
        !sr_report_cmake_list(out, "SCOREP_RULES_SCOREP_PREFIX", prefix, diagnostics)) {
        return false;
    }
    sr_strings names = {0};
    SR_EACH(target, plan->targets) {
        if (target->compiles.count > 0 || target->link) {
            SR_PUSH(out->arena, names, target->target->name);
        }
        SR_EACH(step, target->compiles) {
            if (!set_step(out, target, sr_language_name(step->language), step, diagnostics)) {
                return false;
            }
        }
        if (target->link && !set_step(out, target, "LINK", target->link, diagnostics)) {
            return false;
        }
    }
    return sr_report_cmake_list(out, "SCOREP_RULES_TARGETS", names, diagnostics);
}

/* Without --target, a project's executables are the candidates, or else whatever it links. */
static bool is_candidate(const sr_world *world, const sr_planned_target *planned, bool only_executables) {
    if (world->matched) {
        return world->matched[planned->target - world->model->targets.items];
    }
    return planned->link && (!only_executables || planned->target->type == SR_EXECUTABLE);
}

/* Score-P's wrapper compilers split the line at spaces and expand globs, but remove no quotes, and Score-P
   then hands the values to a shell. So nothing that needs quotes can get through them. A value of several
   words is still of use to a script that reads the line as a shell does. */
static bool add_flag(sr_strings *flags, const char *argument, const sr_plan *plan,
                     sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *refusal = sr_launch_refuses(arena, argument, false);
    bool has_space = strchr(argument, ' ') != NULL;
    bool is_path = sr_launch_is_value_of(arena, argument, plan->path_options);
    if (!refusal && has_space && is_path) {
        refusal = sr_text_format(arena, "Score-P's shell would split '%s' at its space", argument);
    }
    if (refusal) {
        return sr_fail(diagnostics, "%s%s", refusal,
                       is_path ? "\nname an ordinary file with a plain path; only `apply` takes any path"
                               : "");
    }
    if (has_space) {
        sr_report(diagnostics, SR_WARNING,
                  "SCOREP_WRAPPER_INSTRUMENTER_FLAGS cannot carry '%s', which has a space; "
                  "for Score-P's wrapper compilers, give the option once for each word",
                  argument);
        argument = sr_quote(arena, sr_quote_shell, argument);
    }
    SR_PUSH(arena, *flags, argument);
    return true;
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
    sr_strings flags = {0};
    SR_EACH(argument, link->arguments) {
        if (!add_flag(&flags, *argument, &evaluation->plan, diagnostics)) {
            return false;
        }
    }
    sr_buffer_print(out, "%s\n", sr_strings_join(out->arena, flags, " "));
    return true;
}
