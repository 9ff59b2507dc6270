#include "lang/compile/comparison.h"

#include "lang/bytecode/names.h"
#include "lang/domain/value.h"
#include "lang/regex/regex.h"
#include "lang/support/suggest.h"

sr_opcode sr_comparison_opcode(sr_comparison comparison) {
    static const sr_opcode opcodes[] = {
        [SR_EQUAL] = SR_OP_EQUAL,     [SR_UNEQUAL] = SR_OP_UNEQUAL,
        [SR_LESS] = SR_OP_LESS,       [SR_LESS_EQUAL] = SR_OP_LESS_EQUAL,
        [SR_GREATER] = SR_OP_GREATER, [SR_GREATER_EQUAL] = SR_OP_GREATER_EQUAL,
        [SR_LIKE] = SR_OP_LIKE,       [SR_MATCHES] = SR_OP_MATCHES,
        [SR_IN] = SR_OP_IN,           [SR_UNDER] = SR_OP_UNDER};
    return opcodes[comparison];
}

const char *sr_comparison_possible_values(const char *name) {
    if (!name) {
        return NULL;
    }
    switch (sr_builtin_find(name)) {
    case SR_BUILTIN_LANG: return "C;CXX;Fortran;CUDA;HIP";
    case SR_BUILTIN_STEP: return "compile;link";
    case SR_BUILTIN_TARGET_TYPE:
        return "EXECUTABLE;STATIC_LIBRARY;SHARED_LIBRARY;MODULE_LIBRARY;OBJECT_LIBRARY";
    default: return NULL;
    }
}

/* Returns whether the operand is a CMake variable that is written without "${}" and without "var.". */
static bool is_bare_variable(const sr_operand *operand) {
    return operand->kind == SR_OPERAND_NAME && sr_name_classify(sr_operand_name(operand)) == SR_NAME_VARIABLE;
}

/* Returns whether the operand names a built-in value or an environment variable. */
static bool names_other_value(const sr_operand *operand) {
    const char *name = sr_operand_name(operand);
    return name && !sr_name_variable(name);
}

const sr_operand *sr_comparison_unquoted_side(const sr_condition *test) {
    if (test->kind != SR_CONDITION_COMPARE) {
        return NULL;
    }
    /* The text usually stands on the right, as in `A in ("B", "C")`. It stands on the left in `"A" in LIST`
     * and `"C" == lang`. */
    const sr_operand *text_side = test->right;
    const sr_operand *other_side = test->left;
    bool looks_in_variable = test->comparison == SR_IN && test->entry_number == 0;
    if (test->entry_number == 0 && (looks_in_variable || names_other_value(test->right))) {
        text_side = test->left;
        other_side = test->right;
    }
    if (!is_bare_variable(text_side)) {
        return NULL;
    }
    /* In `"8.4" < VERSION` the text is on the other side, so the variable is meant. */
    if (!looks_in_variable && sr_operand_literal(other_side)) {
        return NULL;
    }
    return text_side;
}

/* Reports `lang == CXX`, where a bare word is one of the few texts that the other side can be. */
static void check_quotes(sr_diagnostics *diagnostics, const sr_operand *value, const sr_operand *other) {
    const char *possible = sr_comparison_possible_values(sr_operand_name(value));
    if (possible && is_bare_variable(other) && sr_value_in_list(sr_operand_name(other), possible)) {
        sr_fail_at(
            diagnostics, other->span, "a bare name is a CMake variable; write \"%s\" with its quotes",
            sr_suggest_nearest(sr_operand_name(other), sr_text_split(diagnostics->arena, possible, ";")));
    }
}

void sr_comparison_check(sr_diagnostics *diagnostics, const sr_condition *test) {
    const char *literal = sr_operand_literal(test->right);
    if (sr_comparison_is_equality(test->comparison)) {
        check_quotes(diagnostics, test->left, test->right);
        check_quotes(diagnostics, test->right, test->left);
    } else if (test->comparison == SR_MATCHES && literal) {
        const char *problem = sr_regex_check(diagnostics->arena, literal, SR_REGEX_POSIX);
        if (problem && *literal == '*') {
            sr_fail_at(diagnostics, test->right->span, "%s, or 'like' for a glob", problem);
        } else if (problem) {
            sr_fail_at(diagnostics, test->right->span, "%s", problem);
        }
    }
}
