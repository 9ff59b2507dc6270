/* The plan as CMake code, which sets a list for each step. */
#include "runtime/report/cmake_code.h"
#include "runtime/report/plan_formats.h"

/* Sets SCOREP_RULES_<target>_<step>_ARGUMENTS, and also ..._SOURCES if the step shares its language.
   Returns false if it reported that this cannot be done. */
static bool write_step(sr_buffer *out, const sr_planned_target *target, const char *step_name,
                       const sr_planned_step *step, sr_diagnostics *diagnostics) {
    const char *stem = sr_text_format(out->arena, "SCOREP_RULES_%s_%s", target->target->name, step_name);
    if (!sr_cmake_code_set_list(out, sr_text_format(out->arena, "%s_ARGUMENTS", stem), step->arguments,
                                diagnostics)) {
        return false;
    }
    if (!step->shares_language) {
        return true;
    }
    return sr_cmake_code_set_list(out, sr_text_format(out->arena, "%s_SOURCES", stem), step->sources,
                                  diagnostics);
}

static bool write_target(sr_buffer *out, const sr_planned_target *target, sr_diagnostics *diagnostics) {
    SR_EACH(step, target->compiles) {
        if (!write_step(out, target, step->name, step, diagnostics)) {
            return false;
        }
    }
    return !target->link || write_step(out, target, "LINK", target->link, diagnostics);
}

bool sr_plan_write_cmake(sr_buffer *out, const sr_plan *plan, sr_scorep_values scorep,
                         sr_diagnostics *diagnostics) {
    sr_strings prefix = {0};
    if (scorep.prefix) {
        SR_PUSH(out->arena, prefix, scorep.prefix);
    }
    sr_buffer_add(out, "# Written by scorep-rules run --format cmake.\n");
    if (!sr_cmake_code_set_list(out, "SCOREP_RULES_COMPONENTS", plan->components, diagnostics) ||
        !sr_cmake_code_set_list(out, "SCOREP_RULES_SCOREP_PREFIX", prefix, diagnostics)) {
        return false;
    }
    sr_strings instrumented = {0};
    SR_EACH(target, plan->targets) {
        if (!write_target(out, target, diagnostics)) {
            return false;
        }
        if (target->compiles.count > 0 || target->link) {
            SR_PUSH(out->arena, instrumented, target->target->name);
        }
    }
    return sr_cmake_code_set_list(out, "SCOREP_RULES_TARGETS", instrumented, diagnostics);
}
