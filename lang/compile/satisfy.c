/* Whether a condition can be true, by trying values for what it reads. A value that is only compared with
   constants needs few trials: unset, false, something else, and each constant with its neighbours as a
   version. Every other test is an unknown that can be true or false. The search gives up when its budget is
   spent. */
#include <string.h>

#include "lang/base/value.h"
#include "lang/compile/compiler.h"

enum { BUDGET = 20000, DEEPEST = 100, MOST_UNKNOWNS = 32 };

typedef enum { NO, YES, OPEN } verdict;

typedef struct {
    sr_strings trials;
    bool fixed; /* `trials` is all that it can be. */
    bool decided;
    const char *value;
} unknown;

typedef struct {
    sr_arena *arena;
    sr_map unknowns;
    bool surveying; /* The first walk visits everything, to gather the trials. */
    size_t work;
} solver;

static unknown *enter_unknown(solver *state, const char *key, const char *range) {
    sr_map_entry *entry = sr_map_enter(state->arena, &state->unknowns, key);
    if (!entry->value) {
        unknown *fresh = SR_NEW(state->arena, unknown);
        *fresh = (unknown){.trials = sr_text_split(state->arena, range ? range : "0;OFF;~other", ";"),
                           .fixed = range != NULL};
        if (!range) {
            SR_PUSH(state->arena, fresh->trials, NULL);
        }
        entry->value = fresh;
    }
    return entry->value;
}

static verdict opaque(solver *state, const sr_claim *claim) {
    const char *text = sr_span_text(state->arena, claim->condition->span);
    const char *place = strstr(text, "rules.dir") ? claim->unit->file->directory : "";
    const unknown *test = enter_unknown(state, sr_text_format(state->arena, "?%s%s", text, place), "0;1");
    return test->decided ? (verdict)sr_value_is_true(test->value) : OPEN;
}

static bool compare(sr_comparison comparison, const char *left, const char *right) {
    int order = left && right ? sr_value_compare_versions(left, right) : 0;
    switch (left && right ? comparison : SR_EQUAL) {
    case SR_LESS: return order < 0;
    case SR_LESS_EQUAL: return order <= 0;
    case SR_GREATER: return order > 0;
    case SR_GREATER_EQUAL: return order >= 0;
    default: return sr_text_equal(left, right) == (comparison != SR_UNEQUAL);
    }
}

static void add_trials(solver *state, unknown *value, const char *constant) {
    int number = (int)strspn(constant, "0123456789.");
    SR_PUSH(state->arena, value->trials, constant);
    SR_PUSH(state->arena, value->trials, sr_text_format(state->arena, "%.*s~", number, constant));
    SR_PUSH(state->arena, value->trials, sr_text_format(state->arena, "%.*s.0.0.0.0.1", number, constant));
}

/* A test of one value, alone or against a constant. */
static verdict test_value(solver *state, const sr_claim *claim) {
    const sr_condition *test = claim->condition;
    bool compares = test->kind == SR_CONDITION_COMPARE;
    const sr_operand *subject = compares && !sr_operand_name(test->left) ? test->right : test->left;
    const char *constant =
        compares ? sr_operand_literal(subject == test->left ? test->right : test->left) : "";
    const char *name = sr_operand_name(subject);
    if (!name || !constant || strcmp(name, "rules.dir") == 0 ||
        (compares && test->comparison > SR_GREATER_EQUAL)) {
        return opaque(state, claim);
    }
    unknown *value = enter_unknown(state, name, sr_check_range(subject));
    if (state->surveying && compares && !value->fixed) {
        add_trials(state, value, constant);
    }
    if (!value->decided) {
        return OPEN;
    }
    if (!compares) {
        return (verdict)(test->kind == SR_CONDITION_DEFINED ? value->value != NULL
                                                            : sr_value_is_true(value->value));
    }
    return (verdict)(subject == test->left ? compare(test->comparison, value->value, constant)
                                           : compare(test->comparison, constant, value->value));
}

static verdict judge(solver *state, sr_claim claim, size_t depth);

/* `decisive` is the verdict of one child that settles the whole. */
static verdict judge_chain(solver *state, sr_claim claim, verdict decisive, size_t depth) {
    verdict whole = decisive == YES ? NO : YES;
    SR_EACH(child, claim.condition->children) {
        verdict part = judge(state, (sr_claim){claim.unit, *child}, depth + 1);
        whole = part == decisive || (part == OPEN && whole != decisive) ? part : whole;
    }
    return whole;
}

static verdict judge(solver *state, sr_claim claim, size_t depth) {
    state->work += depth > DEEPEST ? BUDGET : 1;
    if (state->work > BUDGET) {
        return OPEN;
    }
    const sr_binding *binding = sr_lets_find(claim.unit, claim.condition);
    if (binding) {
        return judge(state, (sr_claim){claim.unit, binding->statement->condition}, depth + 1);
    }
    switch (claim.condition->kind) {
    case SR_CONDITION_ALWAYS: return YES;
    case SR_CONDITION_AND: return judge_chain(state, claim, NO, depth);
    case SR_CONDITION_OR: return judge_chain(state, claim, YES, depth);
    case SR_CONDITION_NOT: {
        verdict inner = judge_chain(state, claim, YES, depth);
        return inner == OPEN ? OPEN : inner == YES ? NO : YES;
    }
    case SR_CONDITION_TRUE:
    case SR_CONDITION_DEFINED:
    case SR_CONDITION_COMPARE: return test_value(state, &claim);
    default: return opaque(state, &claim);
    }
}

static bool search(solver *state, sr_claim holds, const sr_claim *fails, size_t decided) {
    verdict wanted = judge(state, holds, 0);
    verdict unwanted = fails ? judge(state, *fails, 0) : NO;
    state->surveying = false;
    if (wanted == NO || unwanted == YES) {
        return false;
    }
    if ((wanted == YES && unwanted == NO) || state->work > BUDGET ||
        decided >= state->unknowns.entries.count || decided == MOST_UNKNOWNS) {
        return true;
    }
    unknown *next = state->unknowns.entries.items[decided].value;
    next->decided = true;
    SR_EACH(trial, next->trials) {
        next->value = *trial;
        if (search(state, holds, fails, decided + 1)) {
            return true;
        }
    }
    next->decided = false;
    return false;
}

bool sr_satisfy(sr_claim holds, const sr_claim *fails) {
    sr_arena scratch = {0};
    solver state = {.arena = &scratch, .surveying = true};
    bool possible = search(&state, holds, fails, 0);
    sr_arena_free(&scratch);
    return possible;
}
