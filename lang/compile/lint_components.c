/* Any word or string among a rule's outputs is a component, so many slips compile as one. No installation has
   an undeclared component, and these checks guess what was meant instead. */
#include <ctype.h>
#include <string.h>

#include "lang/compile/linter.h"
#include "lang/domain/value.h"

/* Returns the declared component that the name is nearest to, or NULL. */
static const char *nearest_component(sr_linter *linter, const char *name) {
    sr_suggester *known = &linter->components;
    if (known->sorted.count == 0) {
        known->sorted = sr_components_names(linter->arena, &linter->compilation->program.components);
    }
    sr_strings candidates = sr_suggest_candidates(known, name);
    /* MPI stands for MPP_mpi, and OMP for OMP_C. */
    SR_EACH(candidate, candidates) {
        if (sr_suggest_distance(name, *candidate) == 0) {
            return *candidate;
        }
    }
    SR_EACH(candidate, candidates) {
        const char *parts = sr_text_replace(linter->arena, *candidate, "_", ";");
        if (!sr_text_ends(*candidate, "*") && sr_value_in_list(name, parts)) {
            return *candidate;
        }
    }
    return sr_suggest_nearest(name, candidates);
}

static bool warn_of_unknown(sr_linter *linter, const char *name, sr_span span, const char *meant) {
    if (sr_text_equal(meant, name)) {
        return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_COMPONENT, span,
                       "in quotes, '%s' is read as a component; remove them", name);
    }
    if (meant) {
        return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_COMPONENT, span,
                       "unknown component '%s'; did you mean '%s'?", name, meant);
    }
    return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_COMPONENT, span,
                   "unknown component '%s', which no installation has; 'declare component' adds a new one",
                   name);
}

bool sr_lint_tested_component(sr_linter *linter, const char *name, sr_span span) {
    if (sr_components_find(&linter->compilation->program.components, name)) {
        return false;
    }
    /* `in` ignores case. */
    const char *nearest = nearest_component(linter, name);
    if (nearest && sr_suggest_distance(name, nearest) == 0) {
        return false;
    }
    return warn_of_unknown(linter, name, span, nearest);
}

/* Returns whether the name is declared. With `<lang>` in it, it must be so for some language. */
static bool is_declared(sr_linter *linter, const char *name) {
    const sr_components *components = &linter->compilation->program.components;
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const char *spelling = sr_text_replace(linter->arena, name, "<lang>", sr_language_name(language));
        if (sr_components_find(components, sr_components_planned_name(linter->arena, components, spelling))) {
            return true;
        }
    }
    return false;
}

bool sr_lint_is_option(const sr_linter *linter, const char *argument) {
    sr_form form = SR_FORM_ON;
    const char *name = sr_text_slice(linter->arena, argument, strcspn(argument, "="));
    return sr_program_option(&linter->compilation->program, name, &form) != NULL;
}

/* Returns the output of another kind that the name looks like, or NULL. */
static const char *other_output(sr_linter *linter, const char *name) {
    sr_arena *arena = linter->arena;
    const char *dashed = sr_text_format(arena, "--%s", name);
    if (sr_lint_is_option(linter, name)) {
        return name;
    }
    if (sr_lint_is_option(linter, dashed)) {
        return dashed;
    }
    if (*name == '-') {
        return sr_text_format(arena, "flag \"%s\"", name);
    }
    if (sr_value_in_list(name, "skip;skipped;ignore;exclude;none;off")) {
        return "skip";
    }
    if (strchr(name, ' ')) {
        return sr_text_format(arena, "note \"%s\"", name);
    }
    if (sr_map_find(&linter->said_facts, name)) {
        return sr_text_format(arena, "uses %s", name);
    }
    return NULL;
}

/* Returns whether the component looks like the rest of the value before it, as in --libwrap=fftw3,hdf5. */
static bool continues_value(const sr_linter *linter, const sr_output *output, const sr_output *previous) {
    if (!previous || !previous->option || !previous->option->value || output->text->span.length == 0 ||
        output->span.source->text[output->span.offset] == '"') {
        return false;
    }
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&linter->compilation->program, previous->option->name, &form);
    bool follows_at_once = previous->span.offset + previous->span.length + 1 == output->span.offset;
    return option->kind == SR_OPTION_SET &&
           (follows_at_once || islower((unsigned char)*sr_operand_literal(output->text)));
}

void sr_lint_required_component(sr_linter *linter, const sr_output *output, const sr_output *previous) {
    const char *name = sr_operand_literal(output->text);
    if (!name || is_declared(linter, name)) {
        return;
    }
    const char *meant = other_output(linter, name);
    if (!meant && continues_value(linter, output, previous)) {
        sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, output->span,
                "a comma ends an option, so '%s' is read as a component; put the whole value in quotes, or "
                "add %s=%s",
                name, previous->option->name, name);
        return;
    }
    if (!meant) {
        meant = nearest_component(linter, name);
    }
    warn_of_unknown(linter, name, output->text->span, meant);
}
