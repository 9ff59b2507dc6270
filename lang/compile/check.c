/* Errors that need no model: unknown names, impossible comparisons, and outputs in the wrong phase. */
#include <ctype.h>
#include <string.h>

#include "lang/base/suggest.h"
#include "lang/base/value.h"
#include "lang/compile/compiler.h"
#include "lang/regex/regex.h"

typedef struct {
    sr_compilation *compilation;
    sr_unit *unit;
    sr_arena *arena;
    sr_diagnostics *diagnostics;
} checker;

const char *sr_check_variable(const char *name) {
    static const char *const reserved[] = {"env.", "target.", "compiler.", "scorep.", "rules."};
    for (size_t i = 0; i < SR_COUNT(reserved); i++) {
        if (sr_text_starts(name, reserved[i])) {
            return NULL;
        }
    }
    return sr_text_starts(name, "var.") ? name + 4 : sr_builtin_find(name) == SR_BUILTIN_COUNT ? name : NULL;
}

static bool is_bare_variable(const sr_operand *operand) {
    return operand->kind == SR_OPERAND_NAME &&
           sr_check_variable(sr_operand_name(operand)) == sr_operand_name(operand);
}

const sr_operand *sr_check_unquoted(const sr_condition *test) {
    if (test->kind != SR_CONDITION_COMPARE) {
        return NULL;
    }
    bool right_is_builtin = sr_operand_name(test->right) && !sr_check_variable(sr_operand_name(test->right));
    const sr_operand *usual = test->comparison == SR_IN || right_is_builtin ? test->left : test->right;
    const sr_operand *other = usual == test->left ? test->right : test->left;
    return is_bare_variable(usual) && (test->comparison == SR_IN || !sr_operand_literal(other)) ? usual
                                                                                                : NULL;
}

const char *sr_check_range(const sr_operand *operand) {
    switch (sr_operand_name(operand) ? sr_builtin_find(sr_operand_name(operand)) : SR_BUILTIN_COUNT) {
    case SR_BUILTIN_LANG: return "C;CXX;Fortran;CUDA;HIP";
    case SR_BUILTIN_STEP: return "compile;link";
    case SR_BUILTIN_TARGET_TYPE:
        return "EXECUTABLE;STATIC_LIBRARY;SHARED_LIBRARY;MODULE_LIBRARY;OBJECT_LIBRARY";
    default: return NULL;
    }
}

sr_setting sr_check_argument(const sr_compilation *compilation, const sr_option_use *use, bool drop) {
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&compilation->program, use->name, &form);
    form = drop ? SR_FORM_DROP : use->value ? SR_FORM_VALUE : form;
    const char *value = form == SR_FORM_VALUE ? sr_operand_literal(use->value) : NULL;
    return option ? sr_setting_make(compilation->arena, &option->key, form, value)
                  : (sr_setting){.text = use->name};
}

static void check_name(checker *state, sr_word name) {
    if (strcmp(name.text, SR_SKIPPED_NAME) == 0) {
        sr_fail_at(state->diagnostics, name.span, "'%s' is a condition, not a value", name.text);
        return;
    }
    if (sr_check_variable(name.text) || sr_text_starts(name.text, "env.") ||
        strcmp(name.text, "rules.dir") == 0 || sr_builtin_find(name.text) != SR_BUILTIN_COUNT) {
        return;
    }
    sr_strings names = sr_text_split(state->arena, "rules.dir " SR_SKIPPED_NAME, " ");
    for (sr_builtin builtin = 0; builtin < SR_BUILTIN_COUNT; builtin++) {
        SR_PUSH(state->arena, names, sr_builtin_name(builtin));
    }
    sr_fail_at(state->diagnostics, name.span, "there is no value '%s'%s", name.text,
               sr_suggest_hint(state->arena, name.text, names));
}

static void check_value(checker *state, const sr_operand *operand) {
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            check_name(state, piece->word);
        }
    }
    sr_binding *binding = operand->kind == SR_OPERAND_NAME
                              ? sr_map_get(&state->unit->bindings, sr_operand_name(operand))
                              : NULL;
    if (binding) {
        binding->used = true;
        sr_fail_at(state->diagnostics, operand->span,
                   "'%s' names a condition, not a value; a CMake variable of that name is '${%s}'",
                   sr_operand_name(operand), sr_operand_name(operand));
    }
}

static void check_option(checker *state, const sr_option_use *use, bool needs_value) {
    sr_setting argument = sr_check_argument(state->compilation, use, false);
    const sr_option *option = sr_option_of(argument.key);
    if (!option) {
        sr_strings candidates = sr_suggest_candidates(&state->compilation->option_names, use->name);
        const char *hint = sr_suggest_hint(state->arena, use->name, candidates);
        sr_fail_at(state->diagnostics, use->span, "unknown option '%s'%s", use->name,
                   *hint ? hint : "; 'declare option' adds a new one");
        return;
    }
    bool takes_value = option->kind == SR_OPTION_CHOICE || option->kind == SR_OPTION_SET;
    bool misses_value = !use->value && needs_value && takes_value && !option->value_optional;
    if (misses_value || (use->value && (argument.value || !takes_value))) {
        const char *refusal = sr_option_refuses(state->arena, option, argument.value ? argument.value : "");
        if (refusal) {
            sr_fail_at(state->diagnostics, use->span, "%s", refusal);
        }
    }
    if (use->value) {
        check_value(state, use->value);
    }
}

static void check_patterns(checker *state, sr_operands patterns) {
    SR_EACH(pattern, patterns) {
        SR_EACH(piece, (*pattern)->pieces) {
            if (piece->is_name && strcmp(piece->word.text, "lang") != 0) {
                sr_fail_at(
                    state->diagnostics, piece->word.span,
                    "of all values, only the language can stand in this pattern; use '*' for the rest");
            } else if (sr_text_like(piece->word.text, "\xE2\x80[\x90-\x95]*")) {
                sr_fail_at(state->diagnostics, piece->word.span,
                           "this starts with a typographic dash; type a plain one, '-'");
            }
        }
    }
}

/* CMake knows more ids than these, so only a slip of the letter case is certain. */
static void check_compiler_id(checker *state, const sr_operand *id) {
    static const char *const common =
        "GNU;Clang;Intel;IntelLLVM;NVHPC;NVIDIA;PGI;Cray;CrayClang;XL;XLClang;Fujitsu;Flang;LLVMFlang";
    sr_strings ids = sr_text_split(state->arena, common, ";");
    const char *text = sr_operand_literal(id);
    if (sr_value_in_list(text, common) && !sr_strings_have(ids, text)) {
        sr_report_at(state->diagnostics, SR_WARNING, id->span, "CMake spells this \"%s\"",
                     sr_suggest_nearest(text, ids));
    }
}

/* `value` is compared with `other` by == or !=. */
static void check_equality(checker *state, const sr_operand *value, const sr_operand *other) {
    const char *range = sr_check_range(value);
    const char *name = sr_operand_name(value);
    const char *literal = sr_operand_literal(other);
    sr_strings values = sr_text_split(state->arena, range, ";");
    if (range && is_bare_variable(other) && sr_value_in_list(sr_operand_name(other), range)) {
        sr_fail_at(state->diagnostics, other->span,
                   "a bare name is a CMake variable; write \"%s\" with its quotes",
                   sr_suggest_nearest(sr_operand_name(other), values));
    } else if (range && literal && !sr_strings_have(values, literal)) {
        sr_report_at(state->diagnostics, SR_WARNING, other->span, "'%s' is never \"%s\"; it is one of %s",
                     name, literal, sr_strings_join(state->arena, values, ", "));
    } else if (literal && sr_text_equal(name, "compiler.id")) {
        check_compiler_id(state, other);
    } else if (name && literal && sr_text_like(name, "*.version") && isdigit((unsigned char)*literal) &&
               !strchr(literal, '.')) {
        sr_report_at(state->diagnostics, SR_WARNING, other->span,
                     "this compares text, so %s.0 is not %s; write '%s like \"%s.*\"'", literal, literal,
                     name, literal);
    }
}

static void check_comparison(checker *state, const sr_condition *test) {
    check_value(state, test->left);
    check_value(state, test->right);
    const char *literal = sr_operand_literal(test->right);
    if (test->comparison == SR_EQUAL || test->comparison == SR_UNEQUAL) {
        check_equality(state, test->left, test->right);
        check_equality(state, test->right, test->left);
    } else if (test->comparison == SR_MATCHES && literal) {
        const char *fault = sr_regex_check(state->arena, literal, SR_REGEX_POSIX);
        if (fault) {
            sr_fail_at(state->diagnostics, test->right->span, "%s", fault);
        }
    } else if (test->comparison <= SR_GREATER_EQUAL && literal && !isdigit((unsigned char)*literal)) {
        sr_report_at(state->diagnostics, SR_WARNING, test->right->span,
                     "this compares versions, and \"%s\" counts as 0", literal);
    }
}

static void check_truth(checker *state, const sr_condition *test) {
    sr_binding *binding = sr_lets_find(state->unit, test);
    const char *name = sr_operand_name(test->left);
    if (binding) {
        binding->used = true;
    } else if (!name || strcmp(name, SR_SKIPPED_NAME) != 0) {
        check_value(state, test->left);
    }
    if (!binding && test->left->kind == SR_OPERAND_NAME && sr_value_in_list(name, "TRUE;ON;YES;ALWAYS")) {
        sr_report_at(state->diagnostics, SR_WARNING, test->span,
                     "'%s' is read as a CMake variable; write 'always'", name);
    } else if (sr_operand_literal(test->left) && !isdigit((unsigned char)*sr_operand_literal(test->left))) {
        sr_report_at(state->diagnostics, SR_WARNING, test->span,
                     "this tests a text, not a variable; remove the quotes, or compare it with something");
    }
}

static void check_fact(checker *state, const sr_operand *fact) {
    if (strpbrk(sr_operand_name(fact), "<.")) {
        sr_fail_at(state->diagnostics, fact->span, "a 'uses' name cannot hold '.' or '<lang>'");
    }
}

static void check_test(void *context, const sr_condition *test) {
    checker *state = context;
    switch (test->kind) {
    case SR_CONDITION_TRUE: check_truth(state, test); break;
    case SR_CONDITION_DEFINED: check_value(state, test->left); break;
    case SR_CONDITION_COMPARE: check_comparison(state, test); break;
    case SR_CONDITION_ARG: check_option(state, test->option, false); break;
    case SR_CONDITION_USES:
    case SR_CONDITION_PROGRAM_USES: check_fact(state, test->left); break;
    default:
        check_patterns(state, test->patterns);
        SR_EACH(pattern, test->patterns) {
            if (test->reach == SR_REACH_LIBRARY &&
                strstr(sr_span_text(state->arena, (*pattern)->span), "::")) {
                sr_report_at(state->diagnostics, SR_WARNING, (*pattern)->span,
                             "a name with '::' is a target; write 'link' instead of 'library'");
            }
        }
        check_patterns(state, test->via);
    }
}

/* Why the rule may not give the output, or NULL. */
static const char *misplaced(sr_phase phase, sr_late_tests late, sr_output_kind kind) {
    bool fact = kind == SR_OUTPUT_USES || kind == SR_OUTPUT_SKIP;
    if (phase == SR_PHASE_ADAPT && (fact || kind == SR_OUTPUT_COMPONENT)) {
        return "an 'adapt' rule gives only arguments, 'drop' and messages";
    }
    if (phase == SR_PHASE_REQUIRE && kind != SR_OUTPUT_COMPONENT && kind != SR_OUTPUT_MESSAGE) {
        return "a rule that tests 'arg' runs after the arguments are chosen, so it gives only components and "
               "messages; "
               "to respell an argument, start the rule with 'adapt'";
    }
    return fact && late.program_uses
               ? "a rule that tests 'program uses' runs after the facts are known, so it cannot give one"
               : NULL;
}

static void check_rule(checker *state, sr_rule_source *rule) {
    const sr_statement *statement = rule->statement;
    sr_late_tests late = sr_lets_late_tests(state->unit, statement->condition);
    rule->phase = statement->adapts ? SR_PHASE_ADAPT : late.arg ? SR_PHASE_REQUIRE : SR_PHASE_CHOOSE;
    SR_EACH(output, statement->outputs) {
        const char *reason = misplaced(rule->phase, late, output->kind);
        if (reason) {
            sr_fail_at(state->diagnostics, output->span, "%s", reason);
        }
        if (output->option) {
            check_option(state, output->option, output->kind == SR_OUTPUT_ARGUMENT);
        } else if (output->kind == SR_OUTPUT_USES) {
            check_fact(state, output->text);
        } else if (output->text) {
            check_value(state, output->text);
        }
    }
}

void sr_check_unit(sr_compilation *compilation, sr_unit *unit) {
    checker state = {compilation, unit, compilation->arena, compilation->diagnostics};
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, check_test, &state);
    }
    SR_EACH(rule, unit->rules) {
        check_rule(&state, rule);
    }
}
