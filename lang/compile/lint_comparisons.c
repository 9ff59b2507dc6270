/* The checks of a comparison as a whole. It then hands each text in it to the checks of single texts. */
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/linter.h"
#include "lang/compile/shared_names.h"
#include "lang/domain/value.h"

/* Warns of `NAME != ""`. A shell takes an unset variable for an empty one, and rules do not. An author who
   also tests `defined NAME` knows that. */
static bool check_empty(sr_linter *linter, const sr_condition *test, const sr_operand *value,
                        const sr_operand *other) {
    const char *name = sr_operand_name(value);
    if (!name || !sr_text_equal(sr_operand_literal(other), "") || sr_map_find(&linter->lone_names, name)) {
        return false;
    }
    if (!sr_name_variable(name) && sr_name_classify(name) != SR_NAME_ENVIRONMENT) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_EMPTY_OR_UNSET, test->span,
                   "an unset '%s' is not equal to \"\"; compare \"${%s}\", which is empty then", name, name);
}

/* Returns whether a name is more likely a CMake variable than a text that lacks its quotes. */
static bool looks_like_variable(const sr_program *program, const char *name) {
    if (strlen(name) <= 1 || sr_strings_find(program->known_variables, name)) {
        return true;
    }
    return strchr(name, '_') && strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

/* Warns of a comparison such as `config == Debug` or `UNIX == ON`. Of the first kind, a run warns by itself
   if the model has no such variable, so only the examined files are checked for it here. */
static bool check_quotes(sr_linter *linter, const sr_condition *test, sr_subject subject) {
    const sr_operand *operand = sr_comparison_unquoted_side(test);
    if (!operand) {
        return false;
    }
    const char *name = sr_operand_name(operand);
    sr_compared_text as_text = {subject, test->comparison, name, operand->span};
    if (operand == test->right && sr_value_in_list(name, "ON;OFF;TRUE;FALSE;YES;NO") &&
        sr_lint_value(linter, &as_text)) {
        return true;
    }
    if (!linter->unit->file->examined || looks_like_variable(&linter->compilation->program, name)) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_MISSING_QUOTES, operand->span,
                   "a bare name is a CMake variable; write \"%s\" for the text, or ${%s} for the variable",
                   name, name);
}

/* Returns whether the subject is one name or path, or an environment variable, and so no CMake list. */
static bool is_no_list(sr_subject_kind kind) {
    return kind == SR_SUBJECT_ENVIRONMENT || kind == SR_SUBJECT_TARGET || kind == SR_SUBJECT_FOLDER ||
           kind == SR_SUBJECT_SOURCE || kind == SR_SUBJECT_FILE_NAME || kind == SR_SUBJECT_ABSOLUTE_PATH;
}

/* Checks `"TEXT" in NAME`, which asks whether the text is an element of a CMake list. */
static bool check_element(sr_linter *linter, const sr_condition *test, const char *element) {
    sr_subject list = sr_lint_subject(linter, test->right);
    if (list.kind == SR_SUBJECT_FLAGS) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, test->span,
                       "'in' splits only at ';', and '%s' has spaces between its flags; write 'flag \"%s\"'",
                       list.name, element);
    }
    if (is_no_list(list.kind)) {
        return sr_warn(
            linter->diagnostics, SR_WARN_WRONG_TEST, test->span,
            "'in' looks for a whole element of a list with ';'; for a part of the text, write '%s like "
            "\"*%s*\"'",
            list.name, element);
    }
    if (strchr(element, '*')) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, test->left->span,
                       "this compares plain text, where '*' stands for itself; write 'like' for a glob");
    }
    if (strpbrk(element, ";,|")) {
        return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, test->left->span,
                       "this is one text, not a list; test each with an 'in' of its own");
    }
    if (list.kind == SR_SUBJECT_COMPONENTS) {
        return sr_lint_tested_component(linter, element, test->left->span);
    }
    return sr_lint_value(linter, &(sr_compared_text){list, SR_IN, element, test->left->span});
}

/* Makes the checks of a single text. Of a CMake list after `in`, it checks each element. */
static bool check_text(sr_linter *linter, sr_compared_text compared) {
    if (sr_lint_expansion(linter, compared.text, compared.span) || sr_lint_dialect(linter, &compared)) {
        return true;
    }
    sr_strings texts = {0};
    if (compared.comparison == SR_IN) {
        texts = sr_text_split(linter->arena, compared.text, ";");
    } else {
        SR_PUSH(linter->arena, texts, compared.text);
    }
    SR_EACH(text, texts) {
        compared.text = *text;
        if (sr_lint_value(linter, &compared) || sr_lint_path(linter, &compared)) {
            return true;
        }
    }
    return false;
}

/* Checks the operand that the subject is compared with. */
static bool check_operand(sr_linter *linter, sr_subject subject, sr_comparison comparison,
                          const sr_operand *operand) {
    const char *literal = sr_operand_literal(operand);
    if (literal && sr_shared_names_find(linter->compilation, literal, SR_STATEMENT_LIST)) {
        return sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, operand->span,
                       "in quotes this is a text; for the list, write just %s", literal);
    }
    if (literal) {
        return check_text(linter, (sr_compared_text){subject, comparison, literal, operand->span});
    }
    if (sr_lint_computed_path(linter, subject, comparison, operand)) {
        return true;
    }
    /* The signs of another dialect show whatever the names stand for. */
    const char *outline = sr_lint_outline(linter->arena, operand, "=");
    sr_compared_text compared = {{.name = subject.name}, comparison, outline, operand->span};
    return comparison != SR_IN && !strchr(compared.text, '{') && sr_lint_dialect(linter, &compared);
}

/* Checks a comparison whose left side is a text without names. */
static bool check_text_on_left(sr_linter *linter, const sr_condition *test, const char *text) {
    sr_comparison comparison = test->comparison;
    if (sr_operand_literal(test->right)) {
        /* `"x" in @list` asks what the layers have put in the list. */
        return !test->right->list && test->entry_number <= 1 &&
               (sr_lint_expansion(linter, text, test->left->span) ||
                sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, test->span,
                        "this compares two texts; to compare a variable, remove its quotes"));
    }
    if (comparison == SR_IN) {
        return check_element(linter, test, text);
    }
    if (sr_comparison_is_equality(comparison) || sr_comparison_is_ordering(comparison)) {
        return check_operand(linter, sr_lint_subject(linter, test->right), comparison, test->left);
    }
    return strpbrk(text, "*?^$|") && sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, test->span,
                                             "the pattern belongs on the right; swap the two sides");
}

static bool check_comparison(sr_linter *linter, const sr_condition *test, sr_subject subject) {
    if (check_quotes(linter, test, subject)) {
        return true;
    }
    if (sr_comparison_is_equality(test->comparison) && (check_empty(linter, test, test->left, test->right) ||
                                                        check_empty(linter, test, test->right, test->left))) {
        return true;
    }
    const char *text = sr_operand_literal(test->left);
    if (text) {
        return check_text_on_left(linter, test, text);
    }
    return check_operand(linter, subject, test->comparison, test->right);
}

/* Warns of `A in @std.list` where the list holds globs. Its entries are trusted, so the test is at fault. */
static void check_trusted_entry(sr_linter *linter, const sr_condition *test) {
    const char *entry = sr_operand_literal(test->right);
    if (test->comparison == SR_LIKE || !entry || !strchr(entry, '*') ||
        sr_lint_is_trusted(linter, test->span) || linter->warned_of_list == test->left) {
        return;
    }
    linter->warned_of_list = test->left;
    sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, test->span,
            "this compares plain text, and '%s' holds globs such as \"%s\"; write 'like'", test->right->list,
            entry);
}

void sr_lint_comparison(sr_linter *linter, const sr_condition *test) {
    if (sr_lint_is_trusted(linter, test->right->span)) {
        check_trusted_entry(linter, test);
        return;
    }
    sr_subject subject = sr_lint_subject(linter, test->left);
    const char *use = "";
    if (test->right->list) {
        use = sr_text_format(linter->arena, "%d %s", test->comparison, subject.name);
    }
    if (sr_lint_wants_check(linter, test->right, use) && check_comparison(linter, test, subject)) {
        sr_lint_mark_slip(linter, test->right);
        sr_map_mark(linter->arena, &linter->slipped, sr_lint_key(linter->arena, linter->statement));
    }
}
