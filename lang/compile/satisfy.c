/* This is a backtracking search over the unknowns that the conditions read.

   A named value that is only tested alone or compared with constants needs few trials: unset, false, true,
   and each constant with its neighbours as a version. Any other test, such as `uses mpi`, is an unknown of
   its own that is true or false, and is the same unknown wherever it is written alike.

   The search fixes one unknown after the other. After each it evaluates the conditions with three truth
   values, where a test of an unknown that is not fixed yet is UNDECIDED. It goes back as soon as the outcome
   is the wrong one. For example, in

       VERSION < 8 and VERSION > 9 and uses mpi

   VERSION is tried as a false text, a true one, unset, 8, just above 8, 9 and just above 9. Each of these
   makes a comparison false, so the condition is never true, and `uses mpi` is never tried. */
#include "lang/compile/satisfy.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/comparison.h"
#include "lang/compile/lets.h"
#include "lang/domain/value.h"

/* The search gives up beyond any of these limits. */
enum {
    MAX_WORK = 20000, /* How many parts of conditions it evaluates in all. */
    MAX_DEPTH = 100,  /* How deeply a condition nests, counting its `let` names. */
    MAX_UNKNOWNS = 32 /* How many unknowns are fixed at once. */
};

/* A trial with this in it equals no constant, since no string of a rule can hold a line end. */
#define UNWRITABLE "\n"

typedef enum { IS_FALSE, IS_TRUE, UNDECIDED } truth;

/* Something that the conditions read, with the values to try for it. */
typedef struct {
    sr_strings trials; /* NULL among them stands for unset. */
    bool is_closed;    /* It can have no other values, so constants add no trials. */
    bool is_fixed;     /* The search has given it `value` for now. */
    const char *value;
} unknown;

typedef struct {
    sr_arena *arena;
    sr_scoped_condition holds;
    const sr_scoped_condition *fails;
    sr_map unknowns;     /* Its values are of the type `unknown`. The search fixes them in this order. */
    bool gathers_trials; /* It is set during the first evaluation, which finds all unknowns and constants. */
    size_t work;
} solver;

static truth truth_of(bool value) {
    if (value) {
        return IS_TRUE;
    }
    return IS_FALSE;
}

static truth negate(truth value) {
    if (value == UNDECIDED) {
        return UNDECIDED;
    }
    return truth_of(value == IS_FALSE);
}

/* Returns the unknown called `key`, and adds it if it is new. `possible_values` is the CMake list of all that
   it can be, or NULL if it can be anything. */
static unknown *obtain_unknown(solver *state, const char *key, const char *possible_values) {
    unknown *found = SR_MAP_OBTAIN(state->arena, &state->unknowns, key, unknown);
    if (found->trials.count > 0) {
        return found;
    }
    if (possible_values) {
        found->trials = sr_text_split(state->arena, possible_values, ";");
        found->is_closed = true;
    } else {
        found->trials = sr_text_split(state->arena, UNWRITABLE "-NOTFOUND;" UNWRITABLE, ";");
        SR_PUSH(state->arena, found->trials, NULL);
    }
    return found;
}

/* Adds the trials that tell comparisons with a constant apart. These are the constant, another text that is
   the same version, and a version just above it. */
static void add_trials(solver *state, unknown *subject, const char *constant) {
    int version_length = (int)strspn(constant, "0123456789.");
    SR_PUSH(state->arena, subject->trials, constant);
    SR_PUSH(state->arena, subject->trials,
            sr_text_format(state->arena, "%.*s" UNWRITABLE, version_length, constant));
    SR_PUSH(state->arena, subject->trials,
            sr_text_format(state->arena, "%.*s.0.0.0.0.1", version_length, constant));
}

/* Evaluates a test whose meaning the search does not look into, as an unknown that is true or false. Its key
   is its text, after a "?" that no name has. `rules.dir` differs between folders, so then the folder is part
   of the key. So is the file for `any lang`, which may hold the file's own `let` names. */
static truth evaluate_opaque_test(solver *state, sr_scoped_condition test) {
    const char *text = sr_span_text(state->arena, test.condition->span);
    const char *scope = "";
    if (strstr(text, SR_NAME_RULES_DIR)) {
        scope = test.unit->file->directory;
    }
    if (test.condition->kind == SR_CONDITION_ANY_LANGUAGE) {
        scope = test.unit->file->source->name;
    }
    const unknown *outcome = obtain_unknown(state, sr_text_format(state->arena, "?%s%s", text, scope), "0;1");
    if (!outcome->is_fixed) {
        return UNDECIDED;
    }
    return truth_of(sr_value_is_true(outcome->value));
}

/* Returns the unknown that an operand names. Returns NULL for a text, and for `rules.dir`, which is not one
   value in all files. */
static unknown *unknown_named_by(solver *state, const sr_operand *operand) {
    const char *name = sr_operand_name(operand);
    if (!name || strcmp(name, SR_NAME_RULES_DIR) == 0) {
        return NULL;
    }
    return obtain_unknown(state, name, sr_comparison_possible_values(name));
}

/* Evaluates `NAME` or `defined NAME`. */
static truth evaluate_value_test(solver *state, sr_scoped_condition test) {
    const unknown *subject = unknown_named_by(state, test.condition->left);
    if (!subject) {
        return evaluate_opaque_test(state, test);
    }
    if (!subject->is_fixed) {
        return UNDECIDED;
    }
    if (test.condition->kind == SR_CONDITION_DEFINED) {
        return truth_of(subject->value != NULL);
    }
    return truth_of(sr_value_is_true(subject->value));
}

/* Evaluates a comparison. Only an equality or an ordering between a name and a constant is looked into. */
static truth evaluate_comparison(solver *state, sr_scoped_condition test) {
    sr_comparison comparison = test.condition->comparison;
    const sr_operand *name_side = test.condition->left;
    const sr_operand *constant_side = test.condition->right;
    bool name_is_left = sr_operand_name(name_side) != NULL;
    if (!name_is_left) {
        name_side = test.condition->right;
        constant_side = test.condition->left;
    }
    const char *constant = sr_operand_literal(constant_side);
    if (!constant || !(sr_comparison_is_equality(comparison) || sr_comparison_is_ordering(comparison))) {
        return evaluate_opaque_test(state, test);
    }
    unknown *subject = unknown_named_by(state, name_side);
    if (!subject) {
        return evaluate_opaque_test(state, test);
    }
    if (state->gathers_trials && !subject->is_closed) {
        add_trials(state, subject, constant);
    }
    if (!subject->is_fixed) {
        return UNDECIDED;
    }
    sr_opcode opcode = sr_comparison_opcode(comparison);
    if (name_is_left) {
        return truth_of(sr_opcode_compare(opcode, subject->value, constant));
    }
    return truth_of(sr_opcode_compare(opcode, constant, subject->value));
}

/* Evaluates a test of a value. It knows that `source.path` is unset at a link. */
static truth evaluate_test(solver *state, sr_scoped_condition test) {
    truth at_compile = UNDECIDED;
    if (test.condition->kind == SR_CONDITION_COMPARE) {
        at_compile = evaluate_comparison(state, test);
    } else {
        at_compile = evaluate_value_test(state, test);
    }
    if (!sr_text_equal(sr_operand_name(test.condition->left), "source.path")) {
        return at_compile;
    }
    const unknown *step = obtain_unknown(state, "step", sr_comparison_possible_values("step"));
    if (!step->is_fixed) {
        return UNDECIDED;
    }
    if (strcmp(step->value, "link") == 0) {
        return truth_of(test.condition->comparison == SR_UNEQUAL);
    }
    return at_compile;
}

static truth evaluate(solver *state, sr_scoped_condition scoped, size_t depth);

/* Evaluates an `and` or an `or`. `decisive` is the truth value with which one child settles the whole: false
   for `and`, and true for `or`. It does not stop there, so that the first evaluation finds every unknown. */
static truth evaluate_chain(solver *state, sr_scoped_condition chain, truth decisive, size_t depth) {
    truth whole = negate(decisive);
    SR_EACH(child, chain.condition->children) {
        truth part = evaluate(state, (sr_scoped_condition){chain.unit, *child}, depth + 1);
        if (part == decisive) {
            whole = decisive;
        } else if (part == UNDECIDED && whole != decisive) {
            whole = UNDECIDED;
        }
    }
    return whole;
}

/* Evaluates a condition with the unknowns as they are fixed now. Once a limit is reached, everything is
   UNDECIDED. */
static truth evaluate(solver *state, sr_scoped_condition scoped, size_t depth) {
    state->work++;
    if (depth > MAX_DEPTH) {
        state->work += MAX_WORK;
    }
    if (state->work > MAX_WORK) {
        return UNDECIDED;
    }
    const sr_condition *condition = scoped.condition;
    const sr_binding *binding = sr_lets_find(scoped.unit, condition);
    if (binding) {
        return evaluate(state, (sr_scoped_condition){binding->unit, binding->statement->condition},
                        depth + 1);
    }
    switch (condition->kind) {
    case SR_CONDITION_ALWAYS: return IS_TRUE;
    case SR_CONDITION_AND: return evaluate_chain(state, scoped, IS_FALSE, depth);
    case SR_CONDITION_OR: return evaluate_chain(state, scoped, IS_TRUE, depth);
    case SR_CONDITION_NOT:
        return negate(
            evaluate(state, (sr_scoped_condition){scoped.unit, condition->children.items[0]}, depth + 1));
    case SR_CONDITION_TRUE:
    case SR_CONDITION_DEFINED:
    case SR_CONDITION_COMPARE: return evaluate_test(state, scoped);
    default: return evaluate_opaque_test(state, scoped);
    }
}

/* Answers the question of sr_satisfy, given that the first `fixed_count` unknowns keep their values. */
static bool search(solver *state, size_t fixed_count) {
    truth wanted = evaluate(state, state->holds, 0);
    truth unwanted = IS_FALSE;
    if (state->fails) {
        unwanted = evaluate(state, *state->fails, 0);
    }
    state->gathers_trials = false;
    if (wanted == IS_FALSE || unwanted == IS_TRUE) {
        return false;
    }
    if (wanted == IS_TRUE && unwanted == IS_FALSE) {
        return true;
    }
    bool gives_up =
        state->work > MAX_WORK || fixed_count == MAX_UNKNOWNS || fixed_count >= state->unknowns.entries.count;
    if (gives_up) {
        return true;
    }
    unknown *next = state->unknowns.entries.items[fixed_count].value;
    next->is_fixed = true;
    SR_EACH(trial, next->trials) {
        next->value = *trial;
        if (search(state, fixed_count + 1)) {
            return true;
        }
    }
    next->is_fixed = false;
    return false;
}

bool sr_satisfy(sr_scoped_condition holds, const sr_scoped_condition *fails) {
    sr_arena scratch = {0};
    solver state = {.arena = &scratch, .holds = holds, .fails = fails, .gathers_trials = true};
    bool possible = search(&state, 0);
    sr_arena_free(&scratch);
    return possible;
}

bool sr_satisfy_at_compile(sr_scoped_condition holds) {
    sr_arena scratch = {0};
    solver state = {.arena = &scratch, .holds = holds, .gathers_trials = true};
    obtain_unknown(&state, "step", "compile");
    bool possible = search(&state, 0);
    sr_arena_free(&scratch);
    return possible;
}
