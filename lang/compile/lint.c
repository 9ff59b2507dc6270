#include "lang/compile/lint.h"

#include <ctype.h>
#include <string.h>

#include "lang/compile/lets.h"
#include "lang/compile/linter.h"
#include "lang/domain/value.h"

/* Warns of a value that stands alone as a condition, or after `defined`, and is the same in every build. */
static void check_lone_value(sr_linter *linter, const sr_condition *test) {
    const char *name = sr_operand_name(test->left);
    const char *literal = sr_operand_literal(test->left);
    bool is_bare_word = test->kind == SR_CONDITION_TRUE && test->left->kind == SR_OPERAND_NAME;
    if (is_bare_word && sr_value_in_list(name, "TRUE;ON;YES;ALWAYS")) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, test->span,
                "'%s' is read as a CMake variable; write 'always'", name);
    } else if (literal && !isdigit((unsigned char)*literal)) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, test->span,
                "this tests a text, not a variable; remove the quotes, or compare it with something, as in "
                "'A in (\"B\", \"C\")'");
    } else if (name &&
               sr_strings_have(
                   sr_text_split(linter->arena, "lang step target.name target.type target.dir", " "), name)) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, test->span,
                "'%s' is always set; compare it with something", name);
    } else if (test->kind == SR_CONDITION_DEFINED && sr_text_equal(name, "target.external")) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, test->span,
                "'%s' is always set, to TRUE or FALSE; leave 'defined' out", name);
    }
}

/* This is an sr_test_visitor, whose context is the sr_linter. */
static void check_test(void *context, const sr_condition *test) {
    sr_linter *linter = context;
    if (test->kind == SR_CONDITION_COMPARE) {
        sr_lint_comparison(linter, test);
    } else if (test->kind == SR_CONDITION_REACHES) {
        sr_lint_reaches(linter, test);
    } else if (test->kind == SR_CONDITION_TRUE || test->kind == SR_CONDITION_DEFINED) {
        if (!sr_lets_find(linter->unit, test) && !sr_lint_is_trusted(linter, test->span)) {
            check_lone_value(linter, test);
        }
    }
}

/* The text is NULL where it is computed. */
static void note_compared_text(sr_linter *linter, const char *text) {
    if (text && sr_map_mark(linter->arena, &linter->compared_texts, text) && strpbrk(text, "*?[")) {
        SR_PUSH(linter->arena, linter->compared_globs, text);
    }
}

/* This is an sr_test_visitor. It notes in the sr_linter what the check of one test must know of the others.
 */
static void survey_test(void *context, const sr_condition *test) {
    sr_linter *linter = context;
    if (test->kind == SR_CONDITION_REACHES && test->reach == SR_REACH_FLAG) {
        linter->flag_test_count++;
    }
    if (test->kind == SR_CONDITION_COMPARE) {
        note_compared_text(linter, sr_operand_literal(test->right));
    }
    bool stands_alone = test->kind == SR_CONDITION_TRUE || test->kind == SR_CONDITION_DEFINED;
    if (stands_alone && sr_operand_name(test->left)) {
        sr_map_mark(linter->arena, &linter->lone_names, sr_operand_name(test->left));
    }
}

static bool is_trusted(const sr_unit *unit) {
    return unit->file->shipped && !unit->file->examined;
}

/* Of a trusted file it checks only the tests, whose lists may have entries from other files. */
static void check_unit(sr_linter *linter) {
    const sr_unit *unit = linter->unit;
    SR_EACH(statement, unit->tree->statements) {
        linter->statement = statement;
        linter->lone_names = (sr_map){0};
        linter->compared_texts = (sr_map){0};
        linter->compared_globs.count = 0;
        linter->flag_test_count = 0;
        sr_condition_visit(statement->condition, survey_test, linter);
        sr_condition_visit(statement->condition, check_test, linter);
        if (!is_trusted(unit)) {
            sr_lint_outputs(linter);
        }
        if (sr_text_equal(statement->category.text, "installation")) {
            sr_lint_installation(linter);
        }
        if (!unit->file->shipped) {
            sr_lint_spelling(linter);
        }
    }
    if (!is_trusted(unit)) {
        sr_lint_logic(linter);
    }
}

void sr_lint(const sr_compilation *compilation, sr_project_names names) {
    sr_arena scratch = {0};
    sr_linter linter = {.compilation = compilation,
                        .diagnostics = compilation->diagnostics,
                        .project = names,
                        .arena = &scratch};
    size_t first_diagnostic = linter.diagnostics->list.count;
    sr_lint_spelling_begin(&linter);
    SR_EACH(unit, compilation->units) {
        if (is_trusted(unit)) {
            SR_PUSH(&scratch, linter.trusted, unit->file->source);
        }
    }
    SR_EACH(unit, compilation->units) {
        linter.unit = unit;
        check_unit(&linter);
    }
    sr_compile_sort_diagnostics(compilation, first_diagnostic);
    sr_lint_given_names(&linter);
    sr_arena_free(&scratch);
}
