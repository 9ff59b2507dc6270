/* Any variable or `uses` name is legal, so a misspelt one is no error. But a name that is very near a known
   one draws a warning. */
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/lets.h"
#include "lang/compile/linter.h"
#include "lang/compile/output_settings.h"

/* How long a name must be to count as a misspelling of one that is so many edits away. Variables come in
   families, such as Kokkos_ENABLE_HIP and Kokkos_ENABLE_HPX, so they need more letters. */
enum { ONE_EDIT_LENGTH = 3, TWO_EDITS_LENGTH = 8, VARIABLE_TWO_EDITS_LENGTH = 18, LET_ONE_EDIT_LENGTH = 5 };
enum { ENVIRONMENT_ONE_EDIT_LENGTH = 10, ENVIRONMENT_TWO_EDITS_LENGTH = 24 };

/* A site may declare any number of options, and this bounds the time that each `uses` takes. */
enum { MOST_SEARCHED_OPTIONS = 200 };

/* A message that has no better guess lists the known facts, if there are no more than this. */
enum { MOST_LISTED_FACTS = 30 };

typedef struct sr_spelling_checker {
    sr_linter *linter;
    sr_arena *arena;
    const sr_unit *unit;    /* The file that `own_lets` is for. */
    sr_map known_variables; /* Its keys are the variables that are declared or set. */
    sr_map by_lower_case;   /* It maps those that are set, in lower case, to their spelling. */
    sr_map lets;            /* It maps each `let` name of any file but the shipped ones to its statement. */
    sr_map tested_facts;    /* Its keys are the `uses` names in the conditions of all files. */
    /* The names that a misspelling may stand for. The targets are sorted when a rule first names one. */
    struct {
        sr_suggester variables, own_lets, said_facts, tested_facts, targets;
    } known;
} spelling_checker;

/* Where the name of a value stands. */
typedef enum {
    STANDS_ALONE, /* It is a whole test, as a `let` name could be. */
    IS_MARKED,    /* It is written as ${NAME} or var.NAME, which say that a variable is meant. */
    IS_VALUE      /* It stands anywhere else. */
} name_use;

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

const char *sr_lint_variable_near(const char *name, sr_suggester *known) {
    return near_miss(name, known, VARIABLE_TWO_EDITS_LENGTH);
}

/* Returns the known variable, or the `let` name, that `name` is probably a misspelling of, or NULL. */
static const char *variable_meant(spelling_checker *state, const char *name, name_use use) {
    const char *nearest = sr_lint_variable_near(name, &state->known.variables);
    if (!nearest && use == STANDS_ALONE && strlen(name) >= LET_ONE_EDIT_LENGTH) {
        nearest = near_miss(name, &state->known.own_lets, SIZE_MAX);
    }
    if (!nearest) {
        nearest = sr_map_get(&state->by_lower_case, sr_text_lower(state->arena, name));
    }
    return nearest;
}

/* Checks the name of an environment variable against those that are declared. Short ones, such as CC and CI,
   are too alike to be misspellings of each other, but in their case. */
static void check_environment(spelling_checker *state, const char *name, sr_span span) {
    const char *full = sr_text_format(state->arena, SR_NAME_ENVIRONMENT_PREFIX "%s", name);
    if (sr_map_find(&state->known_variables, full)) {
        return;
    }
    const char *meant = near_miss(full, &state->known.variables, ENVIRONMENT_TWO_EDITS_LENGTH);
    if (!meant || sr_name_classify(meant) != SR_NAME_ENVIRONMENT ||
        (strlen(name) < ENVIRONMENT_ONE_EDIT_LENGTH && sr_suggest_distance(full, meant) > 0)) {
        return;
    }
    sr_warn(state->linter->diagnostics, SR_WARN_UNKNOWN_VARIABLE, span,
            "unknown environment variable '%s'; did you mean '%s'? If not, add 'declare variable %s'", name,
            meant + strlen(SR_NAME_ENVIRONMENT_PREFIX), full);
}

/* Checks a name that is read as a CMake variable. Once a name has drawn a warning, or has been found sound,
   it counts as known. */
static void check_variable(spelling_checker *state, sr_lexeme written, name_use use) {
    if (sr_name_classify(written.text) == SR_NAME_ENVIRONMENT) {
        check_environment(state, written.text + strlen(SR_NAME_ENVIRONMENT_PREFIX), written.span);
    }
    if (*written.text == '@') {
        sr_warn(state->linter->diagnostics, SR_WARN_NOT_EXPANDED, written.span,
                "'%s' is read as a CMake variable here; a shared name cannot stand in a string",
                written.text);
        return;
    }
    const char *name = sr_name_variable(written.text);
    if (!name) {
        return;
    }
    if (name != written.text) {
        use = IS_MARKED;
    }
    /* The known variables are spelt out for every language, so any one will do. */
    name = sr_text_replace(state->arena, name, "<lang>", sr_language_name(SR_CXX));
    const char *with_use = sr_text_format(state->arena, "%d %s", use, name);
    if (sr_map_find(&state->known_variables, name) || sr_map_find(&state->known_variables, with_use)) {
        return;
    }
    sr_diagnostics *diagnostics = state->linter->diagnostics;
    size_t warnings_before = diagnostics->warnings;
    const sr_statement *let = sr_map_get(&state->lets, name);
    const char *nearest = variable_meant(state, name, use);
    if (use == STANDS_ALONE && let) {
        sr_warn(diagnostics, SR_WARN_UNKNOWN_VARIABLE, written.span,
                "'%s' is read as a CMake variable here; the 'let' at %s belongs to its own file", name,
                sr_span_place(state->arena, let->span));
    } else if (nearest) {
        sr_warn(diagnostics, SR_WARN_UNKNOWN_VARIABLE, written.span,
                "unknown variable '%s'; did you mean '%s'? If not, add 'declare variable %s'", written.text,
                nearest, written.text);
    } else if (use == IS_MARKED || !sr_lint_lookalike(state->linter, written, use == STANDS_ALONE)) {
        /* It is sound where it stands so, but may be a slip elsewhere. No name has a space in it. */
        sr_map_mark(state->arena, &state->known_variables, with_use);
    }
    if (diagnostics->warnings > warnings_before) {
        sr_map_mark(state->arena, &state->known_variables, name);
    }
}

/* Checks each name in an operand, which may be NULL. */
static void check_operand(spelling_checker *state, const sr_operand *operand) {
    if (!operand) {
        return;
    }
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            check_variable(state, piece->word, operand->kind == SR_OPERAND_BRACED ? IS_MARKED : IS_VALUE);
        }
    }
}

static bool tests_fact(const sr_condition *test) {
    return test->kind == SR_CONDITION_USES || test->kind == SR_CONDITION_PROGRAM_USES;
}

/* Warns of a test for a fact that no rule says. It can never be true, so it needs no near miss. */
static void check_tested_fact(spelling_checker *state, const sr_operand *operand) {
    const char *fact = sr_operand_name(operand);
    if (sr_map_find(&state->linter->said_facts, fact)) {
        return;
    }
    sr_strings candidates = sr_suggest_candidates(&state->known.said_facts, fact);
    const char *hint = sr_suggest_hint(state->arena, fact, candidates);
    if (!*hint && candidates.count > 0 && candidates.count <= MOST_LISTED_FACTS) {
        hint =
            sr_text_format(state->arena, "; rules say %s", sr_strings_join(state->arena, candidates, ", "));
    }
    sr_warn(state->linter->diagnostics, SR_WARN_UNKNOWN_FACT, operand->span,
            "no rule says that a target uses '%s'%s", fact, hint);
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
        check_variable(state, test->left->pieces.items[0].word, STANDS_ALONE);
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

/* Returns the argument that has this word for its name or its value, such as --thread=omp, or NULL. */
static const char *argument_with(const spelling_checker *state, const char *word) {
    const sr_compilation *compilation = state->linter->compilation;
    sr_form form = SR_FORM_ON;
    const char *dashed = sr_text_format(state->arena, "--%s", word);
    if (sr_program_option(&compilation->program, dashed, &form)) {
        return dashed;
    }
    sr_strings names = compilation->option_names.sorted;
    for (size_t i = 0; i < names.count && i < MOST_SEARCHED_OPTIONS; i++) {
        const sr_option *option = sr_program_option(&compilation->program, names.items[i], &form);
        if (sr_map_find(&option->value_set, word)) {
            return sr_text_format(state->arena, "%s=%s", names.items[i], word);
        }
    }
    return NULL;
}

/* Warns of a fact that no rule tests, if it is near one that some rule does test, or is a word of an
   argument. Any other may be said for the rules of a higher layer. */
static void check_said_fact(spelling_checker *state, const sr_operand *operand) {
    const char *fact = sr_operand_name(operand);
    if (sr_map_find(&state->tested_facts, fact)) {
        return;
    }
    const char *meant = near_miss(fact, &state->known.tested_facts, TWO_EDITS_LENGTH);
    if (!meant) {
        meant = argument_with(state, sr_text_lower(state->arena, fact));
    }
    if (meant) {
        sr_warn(state->linter->diagnostics, SR_WARN_UNKNOWN_FACT, operand->span,
                "no rule asks whether a target uses '%s'; did you mean '%s'?", fact, meant);
    }
}

bool sr_lint_target_spelling(sr_linter *linter, const sr_compared_text *compared) {
    spelling_checker *state = linter->spelling;
    sr_suggester *known = &state->known.targets;
    if (linter->unit->file->shipped) {
        return false;
    }
    if (known->sorted.count == 0) {
        sr_strings_append(state->arena, &known->sorted, linter->project.targets);
        sr_strings_sort_unique(&known->sorted);
    }
    if (sr_strings_find(known->sorted, compared->text)) {
        return false;
    }
    const char *meant = near_miss(compared->text, known, SIZE_MAX);
    return meant && sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_TARGET, compared->span,
                            "the project has no target '%s'; did you mean '%s'?", compared->text, meant);
}

void sr_lint_spelling(sr_linter *linter) {
    spelling_checker *state = linter->spelling;
    if (state->unit != linter->unit) {
        state->unit = linter->unit;
        state->known.own_lets = suggest_from_keys(state->arena, &linter->unit->bindings);
    }
    sr_condition_visit(linter->statement->condition, check_test, state);
    if (linter->statement->kind == SR_STATEMENT_LIST) {
        SR_EACH(entry, linter->statement->patterns) {
            check_operand(state, *entry);
        }
    }
    SR_EACH(output, linter->statement->outputs) {
        if (output->kind == SR_OUTPUT_SETENV || output->kind == SR_OUTPUT_DROP_SETENV) {
            check_environment(state, output->variable.text, output->variable.span);
        }
        if (output->kind == SR_OUTPUT_USES) {
            check_said_fact(state, output->text);
        } else {
            check_operand(state, sr_output_value(output));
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
                sr_map_mark(state->arena, &state->linter->said_facts, sr_operand_name(output->text));
            }
        }
    }
}

void sr_lint_spelling_begin(sr_linter *linter) {
    sr_arena *arena = linter->arena;
    const sr_program *program = &linter->compilation->program;
    spelling_checker *state = SR_NEW(arena, spelling_checker);
    *state = (spelling_checker){.linter = linter, .arena = arena};
    linter->spelling = state;
    SR_EACH(name, linter->project.variables) {
        sr_map_mark(arena, &state->known_variables, *name);
        sr_map_set(arena, &state->by_lower_case, sr_text_lower(arena, *name), *name);
    }
    SR_EACH(name, program->known_variables) {
        sr_map_mark(arena, &state->known_variables, *name);
    }
    SR_EACH(unit, linter->compilation->units) {
        collect_names(state, unit);
    }
    state->known.variables.sorted = program->known_variables;
    state->known.said_facts = suggest_from_keys(arena, &linter->said_facts);
    state->known.tested_facts = suggest_from_keys(arena, &state->tested_facts);
}
