/* The checks that reason about whole conditions. They are costly, so a run makes them only where a condition
   compares one name twice, and `check` makes all of them. */
#include "lang/compile/linter.h"
#include "lang/compile/option_use.h"
#include "lang/compile/satisfy.h"

/* An output is compared with at most this many other values of its option, and with this many outputs of
   each, so that the time stays linear in the number of rules. */
enum { MAX_COMPARED = 16 };

/* An output that gives an argument, with the condition of its rule. */
typedef struct {
    sr_scoped_condition when;
    const sr_output *output;
    sr_setting argument;
} guarded_output;

typedef SR_VECTOR(guarded_output) guarded_outputs;

/* Returns whether `conclusion` is certain to hold wherever `premise` does. */
static bool implies(sr_scoped_condition premise, sr_scoped_condition conclusion) {
    return !sr_satisfy(premise, &conclusion);
}

/* Returns whether the two arguments cannot stand together, and one of the rules never fires without the
   other. */
static bool always_conflict(const guarded_output *left, const guarded_output *right) {
    if (sr_setting_agrees(&left->argument, &right->argument)) {
        return false;
    }
    return implies(left->when, right->when) || implies(right->when, left->when);
}

/* Returns an output that `later` always conflicts with, or NULL. `earlier_by_text` holds those of its
   rank. */
static const guarded_output *find_conflict(const sr_map *earlier_by_text, const guarded_output *later) {
    for (size_t i = 0; i < earlier_by_text->entries.count && i < MAX_COMPARED; i++) {
        const guarded_outputs *outputs = earlier_by_text->entries.items[i].value;
        SR_EACH(earlier, *outputs) {
            if (always_conflict(earlier, later)) {
                return earlier;
            }
        }
    }
    return NULL;
}

/* Warns if an output always conflicts with an earlier one, and remembers it for those that follow. Only
   outputs of the same layer, phase, strength and option can conflict, so these four make the key of
   `outputs_by_rank`. Each value is another map, from the text of an argument to its guarded_outputs. */
static void check_conflicts(sr_linter *linter, sr_phase phase, guarded_output current) {
    const char *rank = sr_text_format(linter->arena, "%u %d %d %s", current.when.unit->file->layer, phase,
                                      current.output->strength, current.argument.key->name);
    sr_map *by_text = SR_MAP_OBTAIN(linter->arena, &linter->outputs_by_rank, rank, sr_map);
    const guarded_output *earlier = find_conflict(by_text, &current);
    if (earlier) {
        sr_warn(linter->diagnostics, SR_WARN_ALWAYS_CONFLICTS, current.output->span,
                "'%s' always conflicts with '%s' at %s; make one of them 'weak' or 'force', or "
                "narrow a condition",
                current.argument.text, earlier->argument.text,
                sr_span_place(linter->arena, earlier->output->span));
    }
    guarded_outputs *alike = SR_MAP_OBTAIN(linter->arena, by_text, current.argument.text, guarded_outputs);
    if (alike->count < MAX_COMPARED) {
        SR_PUSH(linter->arena, *alike, current);
    }
}

/* Returns whether two neighbouring parts of an `and` or an `or` compare the same name. */
static bool compares_name_twice(const sr_condition *chain) {
    const char *previous = NULL;
    SR_EACH(child, chain->children) {
        const sr_condition *test = *child;
        if (test->kind == SR_CONDITION_NOT) {
            test = test->children.items[0];
        }
        const char *name = NULL;
        if (test->kind == SR_CONDITION_COMPARE && test->entry_number == 0) {
            name = sr_operand_name(test->left);
        }
        if (name && sr_text_equal(name, previous)) {
            return true;
        }
        previous = name;
    }
    return false;
}

/* Warns of each part of a condition that is like `lang != "C" or lang != "CXX"`, and so always true, or like
   `lang == "C" and lang == "CXX"`. Returns whether it found one. */
static bool check_chains(sr_linter *linter, const sr_condition *condition) {
    static const sr_condition always = {.kind = SR_CONDITION_ALWAYS};
    sr_scoped_condition chain = {linter->unit, condition};
    if (compares_name_twice(condition)) {
        if (condition->kind == SR_CONDITION_OR &&
            implies((sr_scoped_condition){linter->unit, &always}, chain)) {
            return sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, condition->span,
                           "this is always true; did you mean 'and'?");
        }
        if (condition->kind == SR_CONDITION_AND && !sr_satisfy(chain, NULL)) {
            return sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, condition->span,
                           "this is never true, so a rule that needs it can never fire; did you mean 'or'?");
        }
    }
    bool found = false;
    SR_EACH(child, condition->children) {
        found |= check_chains(linter, *child);
    }
    return found;
}

/* Warns if a rule can never fire, or else if one of its arguments always conflicts. */
static void check_rule(sr_linter *linter, const sr_unit_rule *rule) {
    sr_scoped_condition when = {linter->unit, rule->statement->condition};
    if (!sr_satisfy(when, NULL)) {
        sr_warn(linter->diagnostics, SR_WARN_CONSTANT_CONDITION, when.condition->span,
                "this condition is never true, so the rule can never fire");
        return;
    }
    SR_EACH(output, rule->statement->outputs) {
        if (output->kind != SR_OUTPUT_ARGUMENT && output->kind != SR_OUTPUT_DROP) {
            continue;
        }
        sr_setting argument =
            sr_option_use_resolve(linter->compilation, output->option, output->kind == SR_OUTPUT_DROP);
        if (!sr_setting_is_computed(&argument)) {
            check_conflicts(linter, rule->phase, (guarded_output){when, output, argument});
        }
    }
}

void sr_lint_logic(sr_linter *linter) {
    const sr_unit *unit = linter->unit;
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind == SR_STATEMENT_LET) {
            check_chains(linter, statement->condition);
        }
    }
    SR_EACH(entry, unit->bindings.entries) {
        const sr_binding *binding = entry->value;
        if (!binding->used && unit->file->examined) {
            sr_warn(linter->diagnostics, SR_WARN_UNUSED_NAME, binding->statement->name.span,
                    "'%s' is never used; a 'let' name belongs to its own file", entry->key);
        }
    }
    SR_EACH(rule, unit->rules) {
        /* A rule with `lang == "C++"` is never true either, but it has been told why. */
        if (sr_map_find(&linter->slipped, sr_lint_key(linter->arena, rule->statement))) {
            continue;
        }
        if (!check_chains(linter, rule->statement->condition) && unit->file->examined) {
            check_rule(linter, rule);
        }
    }
}
