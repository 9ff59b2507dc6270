#include "lang/compile/check.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/lets.h"
#include "lang/compile/option_use.h"
#include "lang/compile/output_settings.h"
#include "lang/compile/phase.h"
#include "lang/compile/shared_names.h"

/* A glob for a text that starts with one of Unicode's hyphens and dashes, in UTF-8. */
#define STARTS_WITH_TYPOGRAPHIC_DASH "\xE2\x80[\x90-\x95]*"

typedef struct {
    sr_compilation *compilation;
    sr_unit *unit; /* The file that is being checked. */
    sr_arena *arena;
    sr_diagnostics *diagnostics;
} checker;

static bool is_test_for_skipping(const char *name) {
    return sr_text_equal(name, SR_NAME_SKIPPED) || sr_text_equal(name, SR_NAME_SOURCE_SKIPPED);
}

/* Reports a name that starts like a built-in value, but is none. */
static void check_name(checker *state, sr_lexeme name) {
    if (sr_name_classify(name.text) != SR_NAME_RESERVED || strcmp(name.text, SR_NAME_RULES_DIR) == 0) {
        return;
    }
    if (is_test_for_skipping(name.text)) {
        sr_fail_at(state->diagnostics, name.span, "'%s' is a condition, not a value", name.text);
        return;
    }
    sr_strings known = {0};
    SR_PUSH(state->arena, known, SR_NAME_RULES_DIR);
    SR_PUSH(state->arena, known, SR_NAME_SKIPPED);
    for (sr_builtin builtin = 0; builtin < SR_BUILTIN_COUNT; builtin++) {
        SR_PUSH(state->arena, known, sr_builtin_name(builtin));
    }
    sr_fail_at(state->diagnostics, name.span, "there is no value '%s'%s", name.text,
               sr_suggest_hint(state->arena, name.text, known));
}

/* Checks an operand that must stand for a text. Every name in it must exist, and it must be no `let` name. */
static void check_value(checker *state, const sr_operand *operand) {
    SR_EACH(piece, operand->pieces) {
        if (piece->is_name) {
            check_name(state, piece->word);
        }
    }
    if (operand->kind != SR_OPERAND_NAME) {
        return;
    }
    const char *name = sr_operand_name(operand);
    sr_binding *binding = sr_map_get(&state->unit->bindings, name);
    if (binding) {
        binding->used = true;
        sr_fail_at(state->diagnostics, operand->span,
                   "'%s' names a condition, not a value; a CMake variable of that name is '${%s}'", name,
                   name);
    }
}

static void check_argument_test(checker *state, const sr_option_use *use) {
    bool is_declared = sr_option_use_check(state->compilation, use, false);
    if (is_declared && use->value) {
        check_value(state, use->value);
    }
}

static void check_setting(checker *state, const sr_output *output) {
    sr_output_check_setting(state->compilation, output);
    const sr_operand *value = sr_output_value(output);
    if (value) {
        check_value(state, value);
    }
}

/* Checks the patterns of a test such as `link` or `calls`. One search answers such a test for all targets,
   so a pattern cannot hold a value that differs between them. */
static void check_patterns(checker *state, sr_operands patterns) {
    SR_EACH(pattern, patterns) {
        SR_EACH(piece, (*pattern)->pieces) {
            if (piece->is_name && strcmp(piece->word.text, "lang") != 0) {
                sr_fail_at(
                    state->diagnostics, piece->word.span,
                    "of all values, only the language can stand in this pattern; use '*' for the rest");
            } else if (sr_text_like(piece->word.text, STARTS_WITH_TYPOGRAPHIC_DASH)) {
                sr_fail_at(state->diagnostics, piece->word.span,
                           "this starts with a typographic dash; type a plain one, '-'");
            }
        }
    }
}

static void check_reaches(checker *state, const sr_condition *test) {
    check_patterns(state, test->patterns);
    check_patterns(state, test->via);
}

/* Checks an operand that stands alone as a condition. It is a `let` name, or a test for skipping, or a value
   whose truth is tested as CMake would. */
static void check_truth(checker *state, const sr_condition *test) {
    sr_binding *binding = sr_lets_find(state->unit, test);
    if (binding) {
        binding->used = true;
        return;
    }
    const char *name = sr_operand_name(test->left);
    if (sr_operand_shared_name(test->left)) {
        sr_shared_names_report(state->compilation, (sr_lexeme){name, test->left->span}, SR_STATEMENT_LET);
        return;
    }
    if (is_test_for_skipping(name)) {
        return;
    }
    check_value(state, test->left);
}

/* Checks the name after `uses`. A dot in it could make it the same fact as `target.skipped`. */
static void check_fact(checker *state, const sr_operand *fact) {
    if (strpbrk(sr_operand_name(fact), "<.")) {
        sr_fail_at(state->diagnostics, fact->span, "a 'uses' name cannot hold '.' or '<lang>'");
    }
}

/* The comparisons with the entries of a list share their left side, so it is checked only with the first. The
   entries of a named list are checked with their own statement. */
static void check_comparison(checker *state, const sr_condition *test) {
    if (test->entry_number <= 1) {
        check_value(state, test->left);
    }
    if (!test->right->list) {
        check_value(state, test->right);
    }
    sr_comparison_check(state->diagnostics, test);
}

/* Reports an `any lang` inside another, where `<lang>` could mean only the inner one. */
static void check_any_language(checker *state, const sr_condition *condition, bool is_inside_one) {
    bool is_one = condition->kind == SR_CONDITION_ANY_LANGUAGE;
    if (is_one && is_inside_one) {
        sr_fail_at(state->diagnostics, condition->span, "'any lang' cannot stand inside another");
        return;
    }
    SR_EACH(child, condition->children) {
        check_any_language(state, *child, is_inside_one || is_one);
    }
}

/* This is an sr_test_visitor, whose context is the checker. */
static void check_test(void *context, const sr_condition *test) {
    checker *state = context;
    switch (test->kind) {
    case SR_CONDITION_TRUE: check_truth(state, test); break;
    case SR_CONDITION_DEFINED: check_value(state, test->left); break;
    case SR_CONDITION_COMPARE: check_comparison(state, test); break;
    case SR_CONDITION_REACHES: check_reaches(state, test); break;
    case SR_CONDITION_USES:
    case SR_CONDITION_PROGRAM_USES: check_fact(state, test->left); break;
    case SR_CONDITION_ARG: check_argument_test(state, test->option); break;
    case SR_CONDITION_ALWAYS:
    case SR_CONDITION_COMPARE_ANY:
    case SR_CONDITION_ANY_LANGUAGE:
    case SR_CONDITION_NOT:
    case SR_CONDITION_AND:
    case SR_CONDITION_OR: break;
    }
}

static void check_output(checker *state, const sr_output *output) {
    switch (output->kind) {
    case SR_OUTPUT_ARGUMENT:
    case SR_OUTPUT_DROP:
    case SR_OUTPUT_ALSO:
    case SR_OUTPUT_FLAG:
    case SR_OUTPUT_SETENV:
    case SR_OUTPUT_DROP_SETENV: check_setting(state, output); break;
    case SR_OUTPUT_USES: check_fact(state, output->text); break;
    case SR_OUTPUT_COMPONENT:
    case SR_OUTPUT_AVOID:
    case SR_OUTPUT_MESSAGE: check_value(state, output->text); break;
    case SR_OUTPUT_SKIP:
    case SR_OUTPUT_SKIP_SOURCE: break;
    }
}

/* Sets a rule's phase, and checks its outputs. */
static void check_rule(checker *state, sr_unit_rule *rule) {
    sr_late_tests late = sr_lets_late_tests(state->unit, rule->statement->condition);
    rule->phase = sr_phase_of(rule->statement, late);
    SR_EACH(output, rule->statement->outputs) {
        const char *refusal = sr_phase_refuses(rule->phase, late, output->kind);
        if (refusal) {
            sr_fail_at(state->diagnostics, output->span, "%s", refusal);
        }
        check_output(state, output);
    }
}

void sr_check_unit(sr_compilation *compilation, sr_unit *unit) {
    checker state = {compilation, unit, compilation->arena, compilation->diagnostics};
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, check_test, &state);
        if (statement->condition) {
            check_any_language(&state, statement->condition, false);
        }
        if (statement->kind == SR_STATEMENT_LIST) {
            SR_EACH(entry, statement->patterns) {
                check_value(&state, *entry);
            }
        }
    }
    SR_EACH(rule, unit->rules) {
        check_rule(&state, rule);
    }
}
