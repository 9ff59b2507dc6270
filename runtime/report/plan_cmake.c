/* The plan as CMake code, which sets a list for each step. */
#include "runtime/report/cmake_code.h"
#include "runtime/report/plan_formats.h"

/* The start of the names that are being set: SCOREP_RULES_<target>_<step>. */
typedef struct {
    const char *target, *step;
} name_stem;

/* This and the next two functions return false if they reported that a list cannot be written. */
static bool set_list(sr_buffer *out, name_stem stem, const char *ending, sr_strings elements,
                     sr_diagnostics *diagnostics) {
    const char *name = sr_text_format(out->arena, "SCOREP_RULES_%s_%s_%s", stem.target, stem.step, ending);
    return sr_cmake_code_set_list(out, name, elements, diagnostics);
}

/* Sets the step's _ARGUMENTS, and those of _FLAGS, _ENVIRONMENT and _SOURCES that it has a use for. */
static bool write_step(sr_buffer *out, name_stem stem, const sr_planned_step *step,
                       sr_diagnostics *diagnostics) {
    if (!set_list(out, stem, "ARGUMENTS", step->arguments, diagnostics)) {
        return false;
    }
    if (step->flags.count > 0 && !set_list(out, stem, "FLAGS", step->flags, diagnostics)) {
        return false;
    }
    if (step->environment.count > 0 && !set_list(out, stem, "ENVIRONMENT", step->environment, diagnostics)) {
        return false;
    }
    return !step->shares_language || set_list(out, stem, "SOURCES", step->sources, diagnostics);
}

static bool write_target(sr_buffer *out, const sr_planned_target *target, sr_diagnostics *diagnostics) {
    const char *name = target->target->name;
    SR_EACH(step, target->compiles) {
        if (!write_step(out, (name_stem){name, step->name}, step, diagnostics)) {
            return false;
        }
    }
    SR_EACH(step, target->skipped) {
        name_stem stem = {name, sr_language_name(step->language)};
        if (!set_list(out, stem, "SKIPPED", step->sources, diagnostics)) {
            return false;
        }
    }
    return !target->link || write_step(out, (name_stem){name, "LINK"}, target->link, diagnostics);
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
    if (scorep.module) {
        sr_cmake_code_set(out, "SCOREP_RULES_SCOREP_MODULE", scorep.module);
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
