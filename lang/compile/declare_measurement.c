#include "lang/compile/declare_measurement.h"

#include <string.h>

#include "lang/compile/attributes.h"

/* Each text is looked for in all that a program writes, so their number and length are what `exec` costs. */
enum { MOST_SYMPTOMS = 1000, LONGEST_OUTPUT = 1000 };

/* Adds the attribute's arguments to `texts`. There must be some, and none may be empty. */
static void add_texts(sr_compilation *compilation, const sr_attribute *attribute, sr_strings *texts) {
    sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS);
    sr_strings added = sr_attribute_arguments(compilation, attribute);
    if (sr_strings_have(added, "")) {
        sr_fail_at(compilation->diagnostics, attribute->name.span, "'%s' takes no empty text",
                   attribute->name.text);
    }
    sr_strings_append(compilation->arena, texts, added);
}

static void add_states(sr_compilation *compilation, const sr_attribute *attribute, sr_symptom *symptom) {
    sr_strings names = {0};
    add_texts(compilation, attribute, &names);
    SR_EACH(name, names) {
        sr_states state = sr_state_parse(compilation->arena, *name);
        if (!state) {
            sr_attribute_report_unknown(compilation, (sr_lexeme){*name, attribute->name.span},
                                        SR_STATE_NAMES);
        }
        symptom->states |= state;
    }
}

static bool has_both(sr_states states, sr_states first, sr_states second) {
    return (states & first) && (states & second);
}

/* Returns why the symptom is of no use, or NULL. */
static const char *find_problem(sr_arena *arena, const sr_symptom *symptom) {
    if (!symptom->advice) {
        return "say what cures it, with advice(\"TEXT\")";
    }
    if (!symptom->states &&
        symptom->outputs.count + symptom->arguments.count + symptom->differences.count == 0) {
        return "say how to recognise it, as with output(\"TEXT\")";
    }
    if (symptom->differences.count > 0 && (symptom->states || symptom->outputs.count > 0)) {
        return "'differ' is tested before the run, so it cannot stand with 'when' or 'output'";
    }
    if (has_both(symptom->states, SR_STATE_SUCCEEDED, SR_STATE_FAILED) ||
        has_both(symptom->states, SR_STATE_BEGUN, SR_STATE_NOT_BEGUN) ||
        has_both(symptom->states, SR_STATE_COMPILING, ~SR_STATE_COMPILING) ||
        has_both(symptom->states, SR_STATE_LINKING, ~SR_STATE_LINKING)) {
        return "no command is in all the states that 'when' lists";
    }
    SR_EACH(text, symptom->outputs) {
        if (strlen(*text) > LONGEST_OUTPUT) {
            return sr_text_format(arena, "a text of 'output' may have at most %d bytes", LONGEST_OUTPUT);
        }
    }
    return NULL;
}

void sr_declare_symptom(sr_compilation *compilation, const sr_statement *statement) {
    sr_arena *arena = compilation->arena;
    sr_symptoms *symptoms = &compilation->program.symptoms;
    if (symptoms->count == MOST_SYMPTOMS) {
        sr_fail_at(compilation->diagnostics, statement->name.span, "there may be at most %d symptoms",
                   MOST_SYMPTOMS);
        return;
    }
    size_t earlier_errors = compilation->diagnostics->errors;
    sr_symptom *symptom = sr_symptoms_enter(arena, symptoms, statement->name.text);
    SR_EACH(attribute, statement->attributes) {
        if (sr_attribute_is_named(attribute, "output")) {
            add_texts(compilation, attribute, &symptom->outputs);
        } else if (sr_attribute_is_named(attribute, "argument")) {
            add_texts(compilation, attribute, &symptom->arguments);
        } else if (sr_attribute_is_named(attribute, "differ")) {
            add_texts(compilation, attribute, &symptom->differences);
        } else if (sr_attribute_is_named(attribute, "when")) {
            add_states(compilation, attribute, symptom);
        } else if (sr_attribute_is_named(attribute, "advice")) {
            sr_strings parts = {0};
            add_texts(compilation, attribute, &parts);
            symptom->advice = sr_strings_join(arena, parts, " ");
        } else {
            sr_attribute_report_unknown(compilation, attribute->name,
                                        "output, argument, differ, when, advice");
        }
    }
    const char *problem = find_problem(arena, symptom);
    if (problem && compilation->diagnostics->errors == earlier_errors) {
        sr_fail_at(compilation->diagnostics, statement->name.span, "%s", problem);
    }
}

static void add_function_names(sr_compilation *compilation, const sr_attribute *attribute,
                               sr_strings *names) {
    sr_strings added = {0};
    add_texts(compilation, attribute, &added);
    SR_EACH(name, added) {
        if (sr_text_like(*name, "[0-9]*") || sr_text_like(*name, "*[!A-Za-z0-9_]*")) {
            sr_fail_at(compilation->diagnostics, attribute->name.span, "'%s' is no name of a C function",
                       *name);
        }
    }
    sr_strings_append(compilation->arena, names, added);
    sr_strings_sort_unique(names);
}

void sr_declare_preload(sr_compilation *compilation, const sr_statement *statement) {
    sr_preload *preload = &compilation->program.preload;
    const char *placeholder = sr_text_format(compilation->arena, "<%s>", statement->name.text);
    if (preload->placeholder && !sr_text_equal(preload->placeholder, placeholder)) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "a run has only one set of preloaded libraries, which is %s", preload->placeholder);
        return;
    }
    preload->placeholder = placeholder;
    SR_EACH(attribute, statement->attributes) {
        if (sr_attribute_is_named(attribute, "first")) {
            add_texts(compilation, attribute, &preload->first);
        } else if (sr_attribute_is_named(attribute, "passes")) {
            add_texts(compilation, attribute, &preload->passes);
        } else if (sr_attribute_is_named(attribute, "omits")) {
            add_texts(compilation, attribute, &preload->omits);
        } else if (sr_attribute_is_named(attribute, "stubs")) {
            add_function_names(compilation, attribute, &preload->stubs);
        } else {
            sr_attribute_report_unknown(compilation, attribute->name, "first, passes, omits, stubs");
        }
    }
}
