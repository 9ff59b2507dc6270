/* The warnings of sr_lint_spelling. Any variable, component or `uses` name is legal, so a misspelt one is no
   error. But a name that is very near a known one draws a warning. */
#include "lang/compile/lint.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/lets.h"

/* How long a name must be to count as a misspelling of one that is so many edits away. Variables come in
   families, such as Kokkos_ENABLE_HIP and Kokkos_ENABLE_HPX, so they need more letters. */
enum { ONE_EDIT_LENGTH = 3, TWO_EDITS_LENGTH = 8, VARIABLE_TWO_EDITS_LENGTH = 18, LET_ONE_EDIT_LENGTH = 5 };

typedef struct {
    const sr_compilation *compilation;
    sr_arena *arena;
    const sr_unit *unit; /* The file that is being checked. */
    sr_map
        settled_variables; /* Its keys are the variables that are known to exist, or were checked before. */
    sr_map lets;           /* It maps each `let` name of any file but the shipped ones to its statement. */
    sr_map said_facts;     /* Its keys are the `uses` names among the outputs of all files. */
    sr_map tested_facts;   /* Its keys are those in their conditions. */
    /* The names that a misspelling may stand for. */
    struct {
        sr_suggester variables, components, own_lets, said_facts, tested_facts;
    } known;
} spelling_checker;

static sr_suggester suggest_from_keys(sr_arena *arena, const sr_map *map) {
    sr_strings keys = sr_map_keys(arena, map);
    sr_strings_sort_unique(&keys);
    return (sr_suggester){.sorted = keys};
}

/* Returns the known name that `name` is probably a misspelling of, or NULL. This is stricter than a
   suggestion after an error, since the name may well be right. Two edits count only if the name has at least
   `two_edits_length` letters. */
static const char *near_miss(const char *name, sr_suggester *known, size_t two_edits_length) {
    size_t allowed_edits = 0;
    if (strlen(name) >= two_edits_length) {
        allowed_edits = 2;
    } else if (strlen(name) >= ONE_EDIT_LENGTH) {
        allowed_edits = 1;
    }
    const char *nearest = sr_suggest_nearest(name, sr_suggest_candidates(known, name));
    if (!nearest || sr_suggest_distance(name, nearest) > allowed_edits) {
        return NULL;
    }
    return nearest;
}

/* Checks a name that is read as a CMake variable, unless it was checked before. `may_be_let` says that it
   stands where a `let` name could, and so may be a misspelling of one, or one from another file. */
static void check_variable(spelling_checker *state, sr_lexeme written, bool may_be_let) {
    const char *name = sr_name_variable(written.text);
    if (!name) {
        return;
    }
    /* The known variables are spelt out for every language, so any one will do. */
    name = sr_text_replace(state->arena, name, "<lang>", sr_language_name(SR_CXX));
    if (!sr_map_mark(state->arena, &state->settled_variables, name)) {
        return;
    }
    const sr_statement *let = sr_map_get(&state->lets, name);
    if (may_be_let && let) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, written.span,
                       "'%s' is read as a CMake variable here; the 'let' at %s belongs to its own file", name,
                       sr_span_place(state->arena, let->span));
        return;
    }
    const char *nearest = near_miss(name, &state->known.variables, VARIABLE_TWO_EDITS_LENGTH);
    if (!nearest && may_be_let && strlen(name) >= LET_ONE_EDIT_LENGTH) {
        nearest = near_miss(name, &state->known.own_lets, SIZE_MAX);
    }
    if (nearest) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, written.span,
                       "unknown variable '%s'; did you mean '%s'? If not, add 'declare variable %s'",
                       written.text, nearest, written.text);
    }
}

/* Checks each name in an operand, which may be NULL. */
static void check_operand(spelling_checker *state, const sr_operand *operand) {
    if (!operand) {
        return;
    }
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            check_variable(state, piece->word, false);
        }
    }
}

static bool tests_fact(const sr_condition *test) {
    return test->kind == SR_CONDITION_USES || test->kind == SR_CONDITION_PROGRAM_USES;
}

/* Warns of a test for a fact that no rule says. It can never be true, so it needs no near miss. */
static void check_tested_fact(spelling_checker *state, const sr_operand *operand) {
    const char *fact = sr_operand_name(operand);
    if (sr_map_find(&state->said_facts, fact)) {
        return;
    }
    sr_strings candidates = sr_suggest_candidates(&state->known.said_facts, fact);
    sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, operand->span,
                   "no rule says that a target uses '%s'%s", fact,
                   sr_suggest_hint(state->arena, fact, candidates));
}

/* This is an sr_test_visitor, whose context is the spelling_checker. */
static void check_test(void *context, const sr_condition *test) {
    spelling_checker *state = context;
    if (tests_fact(test)) {
        check_tested_fact(state, test->left);
        return;
    }
    if (sr_lets_find(state->unit, test)) {
        return;
    }
    if (test->kind == SR_CONDITION_TRUE && test->left->kind == SR_OPERAND_NAME) {
        check_variable(state, test->left->pieces.items[0].word, true);
        return;
    }
    /* A name that may lack its quotes has a warning of its own. */
    const sr_operand *unquoted = sr_comparison_unquoted_side(test);
    if (test->left != unquoted) {
        check_operand(state, test->left);
    }
    if (test->right != unquoted) {
        check_operand(state, test->right);
    }
}

/* Warns of an undeclared component that is near a declared one, or is an option without its dashes. */
static void check_component(spelling_checker *state, const sr_operand *operand) {
    const sr_program *program = &state->compilation->program;
    const char *name = sr_operand_literal(operand);
    if (!name || strstr(name, "<lang>")) {
        return;
    }
    if (sr_components_find(&program->components,
                           sr_components_planned_name(state->arena, &program->components, name))) {
        return;
    }
    const char *intended = sr_text_format(state->arena, "--%s", name);
    sr_form form = SR_FORM_ON;
    if (!sr_program_option(program, intended, &form)) {
        intended = near_miss(name, &state->known.components, TWO_EDITS_LENGTH);
    }
    if (intended) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, operand->span,
                       "unknown component '%s'; did you mean '%s'?", name, intended);
    }
}

/* Warns of a fact that no rule tests, if it is near one that some rule does test. */
static void check_said_fact(spelling_checker *state, const sr_operand *operand) {
    const char *fact = sr_operand_name(operand);
    if (sr_map_find(&state->tested_facts, fact)) {
        return;
    }
    const char *nearest = near_miss(fact, &state->known.tested_facts, TWO_EDITS_LENGTH);
    if (nearest) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, operand->span,
                       "no rule asks whether a target uses '%s'; did you mean '%s'?", fact, nearest);
    }
}

static void check_output(spelling_checker *state, const sr_output *output) {
    switch (output->kind) {
    case SR_OUTPUT_ARGUMENT:
    case SR_OUTPUT_ALSO:
    case SR_OUTPUT_DROP: check_operand(state, output->option->value); break;
    case SR_OUTPUT_COMPONENT:
        check_operand(state, output->text);
        check_component(state, output->text);
        break;
    case SR_OUTPUT_USES: check_said_fact(state, output->text); break;
    case SR_OUTPUT_FLAG:
    case SR_OUTPUT_SETENV:
    case SR_OUTPUT_MESSAGE: check_operand(state, output->text); break;
    case SR_OUTPUT_DROP_SETENV:
    case SR_OUTPUT_SKIP:
    case SR_OUTPUT_SKIP_SOURCE: break;
    }
}

static void check_unit(spelling_checker *state, const sr_unit *unit) {
    state->unit = unit;
    state->known.own_lets = suggest_from_keys(state->arena, &unit->bindings);
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, check_test, state);
        if (statement->kind == SR_STATEMENT_LIST) {
            SR_EACH(entry, statement->patterns) {
                check_operand(state, *entry);
            }
        }
        SR_EACH(output, statement->outputs) {
            check_output(state, output);
        }
    }
}

/* This is an sr_test_visitor, whose context is the spelling_checker. */
static void collect_tested_fact(void *context, const sr_condition *test) {
    spelling_checker *state = context;
    if (tests_fact(test)) {
        sr_map_mark(state->arena, &state->tested_facts, sr_operand_name(test->left));
    }
}

/* Adds a file's `let` names, and the facts that it says and tests, to the checker's maps. */
static void collect_names(spelling_checker *state, const sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, collect_tested_fact, state);
        if (statement->kind == SR_STATEMENT_LET && !unit->file->shipped) {
            sr_map_set(state->arena, &state->lets, statement->name.text, statement);
        }
        SR_EACH(output, statement->outputs) {
            if (output->kind == SR_OUTPUT_USES) {
                sr_map_mark(state->arena, &state->said_facts, sr_operand_name(output->text));
            }
        }
    }
}

/* Keeps these variables from drawing a warning. */
static void accept_variables(spelling_checker *state, sr_strings variables) {
    SR_EACH(name, variables) {
        sr_map_mark(state->arena, &state->settled_variables, *name);
    }
}

void sr_lint_spelling(const sr_compilation *compilation, sr_strings set_variables) {
    sr_arena scratch = {0};
    const sr_program *program = &compilation->program;
    spelling_checker state = {.compilation = compilation, .arena = &scratch};
    accept_variables(&state, set_variables);
    accept_variables(&state, program->known_variables);
    SR_EACH(unit, compilation->units) {
        collect_names(&state, unit);
    }
    state.known.variables.sorted = program->known_variables;
    state.known.components.sorted = sr_components_names(&scratch, &program->components);
    state.known.said_facts = suggest_from_keys(&scratch, &state.said_facts);
    state.known.tested_facts = suggest_from_keys(&scratch, &state.tested_facts);
    SR_EACH(unit, compilation->units) {
        if (!unit->file->shipped) {
            check_unit(&state, unit);
        }
    }
    sr_arena_free(&scratch);
}
