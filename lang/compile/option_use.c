#include "lang/compile/option_use.h"

sr_setting sr_option_use_resolve(const sr_compilation *compilation, const sr_option_use *use, bool is_drop) {
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&compilation->program, use->name, &form);
    if (!option) {
        return (sr_setting){.text = use->name};
    }
    const char *value = NULL;
    if (is_drop) {
        form = SR_FORM_DROP;
    } else if (use->value) {
        form = SR_FORM_VALUE;
        value = sr_operand_literal(use->value);
    }
    return sr_setting_make(compilation->arena, &option->key, form, value);
}

static void report_undeclared(sr_compilation *compilation, const sr_option_use *use) {
    sr_strings candidates = sr_suggest_candidates(&compilation->option_names, use->name);
    const char *hint = sr_suggest_hint(compilation->arena, use->name, candidates);
    if (*hint == '\0') {
        hint = "; 'declare option' adds a new one";
    }
    sr_fail_at(compilation->diagnostics, use->span, "unknown option '%s'%s", use->name, hint);
}

/* Returns what is wrong with the value of `use`, or with its absence, or NULL if nothing is. */
static const char *value_problem(sr_arena *arena, const sr_option *option, const sr_option_use *use,
                                 bool needs_value) {
    if (!use->value) {
        if (needs_value && sr_option_needs_value(option)) {
            return sr_option_refuses(arena, option, "");
        }
        return NULL;
    }
    const char *literal = sr_operand_literal(use->value);
    if (literal) {
        return sr_option_refuses(arena, option, literal);
    }
    if (!sr_option_takes_value(option)) {
        return sr_option_refuses(arena, option, "");
    }
    /* A computed value is checked when the rule runs. */
    return NULL;
}

bool sr_option_use_check(sr_compilation *compilation, const sr_option_use *use, bool needs_value) {
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&compilation->program, use->name, &form);
    if (!option) {
        report_undeclared(compilation, use);
        return false;
    }
    if (form == SR_FORM_OFF && use->value) {
        sr_fail_at(compilation->diagnostics, use->span, "'%s' takes no value", use->name);
        return true;
    }
    const char *problem = value_problem(compilation->arena, option, use, needs_value);
    if (problem) {
        sr_fail_at(compilation->diagnostics, use->span, "%s", problem);
    }
    return true;
}
