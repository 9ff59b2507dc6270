/* A name after -D, or in a model that was written by hand, has no effect unless a rule asks for it. So one
   that nearly matches what the rules ask for draws a warning. */
#include <string.h>

#include "lang/compile/linter.h"

/* Each search ends after this many comparisons. That is some hundred unknown names, and a model with more was
   written by a program. */
enum { MOST_COMPARISONS = 30000 };

/* Returns where the name first stands in the model, in its quotes. */
static sr_span place_in_model(const sr_linter *linter, const char *name) {
    const sr_source *model = linter->project.written_model;
    const char *quoted = sr_text_format(linter->arena, "\"%s\"", name);
    const char *found = strstr(model->text, quoted);
    if (!found) {
        return (sr_span){.source = model};
    }
    return (sr_span){model, (uint32_t)(found - model->text), (uint32_t)strlen(quoted)};
}

/* A project's own variables come in families, such as WITH_A and WITH_B. So only a known one is suggested. */
static void check_variables(sr_linter *linter) {
    const sr_program *program = &linter->compilation->program;
    sr_strings read = sr_program_variables(linter->arena, program);
    sr_strings given = linter->project.defined;
    if (linter->project.written_model) {
        given = linter->project.variables;
    }
    sr_suggester known = {.sorted = program->known_variables};
    SR_EACH(name, given) {
        if (known.comparisons > MOST_COMPARISONS || sr_strings_find(known.sorted, *name) ||
            sr_strings_find(read, *name)) {
            continue;
        }
        const char *meant = sr_lint_variable_near(*name, &known);
        if (!meant || !sr_strings_find(read, meant) || sr_strings_have(given, meant)) {
            continue;
        }
        sr_span place = {0};
        if (linter->project.written_model && !sr_strings_have(linter->project.defined, *name)) {
            place = place_in_model(linter, *name);
        }
        sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_VARIABLE, place,
                "no rule reads the variable '%s'; did you mean '%s'? If not, add 'declare variable %s'",
                *name, meant, *name);
    }
}

/* Returns the patterns after each `link` and each `except via`, sorted. */
static sr_strings list_link_patterns(const sr_linter *linter) {
    sr_strings patterns = {0};
    SR_EACH(query, linter->compilation->program.queries) {
        SR_EACH(pattern, query->via) {
            sr_constant_add_spellings(linter->arena, pattern, &patterns);
        }
        if (query->reach != SR_REACH_TARGET) {
            continue;
        }
        SR_EACH(pattern, query->patterns) {
            sr_constant_add_spellings(linter->arena, pattern, &patterns);
        }
    }
    sr_strings_sort_unique(&patterns);
    return patterns;
}

/* Checks the names with "::", which a package gives its targets. */
static void check_imported_targets(sr_linter *linter) {
    sr_suggester known = {.sorted = list_link_patterns(linter)};
    SR_EACH(name, linter->project.targets) {
        if (known.comparisons > MOST_COMPARISONS || !strstr(*name, "::") ||
            sr_strings_find(known.sorted, *name)) {
            continue;
        }
        const char *meant = sr_suggest_nearest(*name, sr_suggest_candidates(&known, *name));
        if (!meant || strpbrk(meant, "*?[") || sr_strings_have(linter->project.targets, meant)) {
            continue;
        }
        /* A glob, such as PkgConfig::*, shows that there are more names of that sort than the rules list. */
        size_t distance = sr_suggest_distance(*name, meant);
        if (distance == 0 || (distance == 1 && !sr_text_like_any(*name, known.sorted))) {
            sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_TARGET, place_in_model(linter, *name),
                    "no rule names the target '%s'; did you mean '%s'?", *name, meant);
        }
    }
}

void sr_lint_given_names(sr_linter *linter) {
    if (linter->project.written_model || linter->project.defined.count > 0) {
        check_variables(linter);
    }
    if (linter->project.written_model) {
        check_imported_targets(linter);
    }
}
