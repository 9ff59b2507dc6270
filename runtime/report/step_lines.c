#include "runtime/report/step_lines.h"

#include "runtime/report/names.h"
#include "runtime/system/quote.h"

/* Further sources of a step are only counted. */
enum { MOST_SOURCES = 4 };

static void write_line(sr_buffer *out, const char *name, const char *label, const char *text) {
    sr_buffer_print(out, "    %-8s %s%s\n", name, label, text);
}

static void write_sources(sr_buffer *out, const sr_planned_step *step) {
    if (step->shares_language && step->sources.count > 0) {
        write_line(out, "", "for ", sr_names_abridge(out->arena, step->sources, MOST_SOURCES));
    }
}

static void write_step(sr_buffer *out, const sr_planned_step *step, sr_arguments_describer *describe) {
    write_line(out, step->name, "", describe(out->arena, step));
    if (step->flags.count > 0) {
        write_line(out, "", "flags ", sr_quote_command(out->arena, step->flags));
    }
    SR_EACH(variable, step->environment) {
        write_line(out, "", "setenv ", sr_quote(out->arena, sr_quote_shell, *variable));
    }
    write_sources(out, step);
}

void sr_step_lines_write(sr_buffer *out, const sr_planned_target *target, sr_arguments_describer *describe) {
    SR_EACH(step, target->compiles) {
        write_step(out, step, describe);
    }
    SR_EACH(step, target->skipped) {
        write_line(out, sr_language_name(step->language), "", "(not instrumented)");
        write_sources(out, step);
    }
    if (target->link) {
        write_step(out, target->link, describe);
    }
}
