/* Warnings about names that are legal, but so near a known one that they are probably slips. */
#include <string.h>

#include "lang/base/suggest.h"
#include "lang/compile/compiler.h"

typedef struct {
    const sr_compilation *compilation;
    sr_arena *arena;
    const sr_unit *unit;
    sr_map sound;        /* Variables that are known, or already reported. */
    sr_map lets;         /* From each `let` name of any unshipped file to its statement. */
    sr_map said, tested; /* `uses` names. */
    sr_suggester variables, components, own_lets, said_names, tested_names;
} speller;

static sr_suggester suggest_from_keys(sr_arena *arena, const sr_map *map) {
    sr_strings keys = sr_map_keys(arena, map);
    sr_strings_sort(&keys);
    return (sr_suggester){.sorted = keys};
}

/* Stricter than a suggestion after an error: the name may well be right. */
static const char *near_miss(const char *name, sr_suggester *known, size_t long_name) {
    const char *nearest = sr_suggest_nearest(name, sr_suggest_candidates(known, name));
    size_t length = strlen(name);
    return nearest && sr_suggest_distance(name, nearest) <= (length >= long_name ? 2
                                                             : length >= 3       ? 1
                                                                                 : 0)
               ? nearest
               : NULL;
}

static void warn(speller *state, sr_span span, const char *problem, const char *name, const char *nearest) {
    sr_report_at(state->compilation->diagnostics, SR_WARNING, span, "%s '%s'%s", problem, name,
                 nearest ? sr_text_format(state->arena, "; did you mean '%s'?", nearest) : "");
}

static void check_variable(speller *state, sr_word word, bool may_be_let) {
    const char *name = sr_check_variable(word.text);
    name = name ? sr_text_replace(state->arena, name, "<lang>", sr_language_name(SR_CXX)) : NULL;
    if (!name || !sr_map_mark(state->arena, &state->sound, name)) {
        return;
    }
    const sr_statement *elsewhere = may_be_let ? sr_map_get(&state->lets, name) : NULL;
    const char *nearest = near_miss(name, &state->variables, 18);
    nearest =
        !nearest && may_be_let && strlen(name) > 4 ? near_miss(name, &state->own_lets, SIZE_MAX) : nearest;
    if (elsewhere) {
        sr_report_at(state->compilation->diagnostics, SR_WARNING, word.span,
                     "'%s' is read as a CMake variable here; the 'let' at %s belongs to its own file", name,
                     sr_span_place(state->arena, elsewhere->span));
    } else if (nearest) {
        sr_report_at(state->compilation->diagnostics, SR_WARNING, word.span,
                     "unknown variable '%s'; did you mean '%s'? If not, add 'declare variable %s'", word.text,
                     nearest, word.text);
    }
}

static void check_operand(speller *state, const sr_operand *operand, bool may_be_let) {
    for (size_t i = 0; operand && i < operand->pieces.count; i++) {
        if (operand->pieces.items[i].is_name) {
            check_variable(state, operand->pieces.items[i].word,
                           may_be_let && operand->kind == SR_OPERAND_NAME);
        }
    }
}

static void check_test(void *context, const sr_condition *test) {
    speller *state = context;
    if (test->kind == SR_CONDITION_USES || test->kind == SR_CONDITION_PROGRAM_USES) {
        const char *fact = sr_operand_name(test->left);
        if (!sr_map_find(&state->said, fact)) {
            warn(state, test->left->span, "no rule says that a target uses", fact,
                 sr_suggest_nearest(fact, sr_suggest_candidates(&state->said_names, fact)));
        }
    } else if (!sr_lets_find(state->unit, test)) {
        const sr_operand *unquoted = sr_check_unquoted(test);
        check_operand(state, test->left == unquoted ? NULL : test->left, test->kind == SR_CONDITION_TRUE);
        check_operand(state, test->right == unquoted ? NULL : test->right, false);
    }
}

static void check_component(speller *state, const sr_operand *operand) {
    const sr_components *declared = &state->compilation->program.components;
    const char *name = sr_operand_literal(operand);
    if (name && !strstr(name, "<lang>") && !sr_components_find(declared, name)) {
        const char *nearest = near_miss(name, &state->components, 8);
        const char *option = sr_text_format(state->arena, "--%s", name);
        sr_form form = SR_FORM_ON;
        nearest = sr_program_option(&state->compilation->program, option, &form) ? option : nearest;
        if (nearest) {
            warn(state, operand->span, "unknown component", name, nearest);
        }
    }
}

static void check_output(speller *state, const sr_output *output) {
    if (output->kind != SR_OUTPUT_USES) {
        check_operand(state, output->option ? output->option->value : output->text, false);
    } else if (!sr_map_find(&state->tested, sr_operand_name(output->text))) {
        const char *nearest = near_miss(sr_operand_name(output->text), &state->tested_names, 8);
        if (nearest) {
            warn(state, output->text->span, "no rule asks whether a target uses",
                 sr_operand_name(output->text), nearest);
        }
    }
    if (output->kind == SR_OUTPUT_COMPONENT) {
        check_component(state, output->text);
    }
}

static void note_tested(void *context, const sr_condition *test) {
    speller *state = context;
    if (test->kind == SR_CONDITION_USES || test->kind == SR_CONDITION_PROGRAM_USES) {
        sr_map_mark(state->arena, &state->tested, sr_operand_name(test->left));
    }
}

static void learn_names(speller *state, const sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, note_tested, state);
        if (statement->kind == SR_STATEMENT_LET && !unit->file->shipped) {
            sr_map_set(state->arena, &state->lets, statement->name.text, statement);
        }
        SR_EACH(output, statement->outputs) {
            if (output->kind == SR_OUTPUT_USES) {
                sr_map_mark(state->arena, &state->said, sr_operand_name(output->text));
            }
        }
    }
}

static void trust(speller *state, sr_strings variables) {
    SR_EACH(name, variables) {
        sr_map_mark(state->arena, &state->sound, *name);
    }
}

void sr_lint_spelling(const sr_compilation *compilation, sr_strings set_variables) {
    sr_arena scratch = {0};
    speller state = {.compilation = compilation,
                     .arena = &scratch,
                     .variables.sorted = compilation->program.known_variables,
                     .components.sorted = sr_components_names(&scratch, &compilation->program.components)};
    trust(&state, set_variables);
    trust(&state, compilation->program.known_variables);
    SR_EACH(unit, compilation->units) {
        learn_names(&state, unit);
    }
    state.said_names = suggest_from_keys(&scratch, &state.said);
    state.tested_names = suggest_from_keys(&scratch, &state.tested);
    SR_EACH(unit, compilation->units) {
        state.unit = unit;
        state.own_lets = suggest_from_keys(&scratch, &unit->bindings);
        for (size_t i = 0; i < unit->tree->statements.count && !unit->file->shipped; i++) {
            const sr_statement *statement = &unit->tree->statements.items[i];
            sr_condition_visit(statement->condition, check_test, &state);
            SR_EACH(output, statement->outputs) {
                check_output(&state, output);
            }
        }
    }
    sr_arena_free(&scratch);
}
