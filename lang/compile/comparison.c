#include "lang/compile/comparison.h"

#include <ctype.h>
#include <string.h>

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

const char *sr_comparison_possible_values(const sr_operand *operand) {
    const char *name = sr_operand_name(operand);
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

static bool starts_with_digit(const char *text) {
    return isdigit((unsigned char)*text);
}

/* Checks what a built-in is compared with, given the CMake list of the values that it can have. */
static void check_against_possible_values(sr_diagnostics *diagnostics, const char *name, const char *possible,
                                          const sr_operand *other) {
    sr_strings values = sr_text_split(diagnostics->arena, possible, ";");
    const char *literal = sr_operand_literal(other);
    if (is_bare_variable(other) && sr_value_in_list(sr_operand_name(other), possible)) {
        sr_fail_at(diagnostics, other->span, "a bare name is a CMake variable; write \"%s\" with its quotes",
                   sr_suggest_nearest(sr_operand_name(other), values));
    } else if (literal && !sr_strings_have(values, literal)) {
        sr_diagnose_at(diagnostics, SR_WARNING, other->span, "'%s' is never \"%s\"; it is one of %s", name,
                       literal, sr_strings_join(diagnostics->arena, values, ", "));
    }
}

/* Warns of a compiler id in the wrong letter case. CMake knows more ids than these, so any other text may be
   right. */
static void check_compiler_id(sr_diagnostics *diagnostics, const char *id, sr_span span) {
    static const char *const common =
        "GNU;Clang;Intel;IntelLLVM;NVHPC;NVIDIA;PGI;Cray;CrayClang;XL;XLClang;Fujitsu;Flang;LLVMFlang";
    sr_strings ids = sr_text_split(diagnostics->arena, common, ";");
    if (sr_value_in_list(id, common) && !sr_strings_have(ids, id)) {
        sr_diagnose_at(diagnostics, SR_WARNING, span, "CMake spells this \"%s\"",
                       sr_suggest_nearest(id, ids));
    }
}

/* If `value` is a name, checks that it makes sense to compare it with `other` by == or !=. */
static void check_equality(sr_diagnostics *diagnostics, const sr_operand *value, const sr_operand *other) {
    const char *name = sr_operand_name(value);
    const char *possible = sr_comparison_possible_values(value);
    if (possible) {
        check_against_possible_values(diagnostics, name, possible, other);
        return;
    }
    const char *literal = sr_operand_literal(other);
    if (!name || !literal) {
        return;
    }
    if (strcmp(name, "compiler.id") == 0) {
        check_compiler_id(diagnostics, literal, other->span);
    } else if (sr_text_ends(name, ".version") && starts_with_digit(literal) && !strchr(literal, '.')) {
        sr_diagnose_at(diagnostics, SR_WARNING, other->span,
                       "this compares text, so %s.0 is not %s; write '%s like \"%s.*\"'", literal, literal,
                       name, literal);
    }
}

void sr_comparison_check(sr_diagnostics *diagnostics, const sr_condition *test) {
    const char *literal = sr_operand_literal(test->right);
    if (sr_comparison_is_equality(test->comparison)) {
        check_equality(diagnostics, test->left, test->right);
        check_equality(diagnostics, test->right, test->left);
    } else if (test->comparison == SR_MATCHES && literal) {
        const char *problem = sr_regex_check(diagnostics->arena, literal, SR_REGEX_POSIX);
        if (problem) {
            sr_fail_at(diagnostics, test->right->span, "%s", problem);
        }
    } else if (sr_comparison_is_ordering(test->comparison) && literal && !starts_with_digit(literal)) {
        sr_diagnose_at(diagnostics, SR_WARNING, test->right->span,
                       "this compares versions, and \"%s\" counts as 0", literal);
    }
}
