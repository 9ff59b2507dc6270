/* The warnings of sr_lint_logic. */
#include "lang/compile/lint.h"

#include <string.h>

#include "lang/compile/comparison.h"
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

typedef struct {
    const sr_compilation *compilation;
    sr_arena *arena;
    /* The outputs so far. Only those of the same layer, phase, strength and option can conflict, so these
       four make the key. Each value is another map, from the text of an argument to its guarded_outputs. */
    sr_map outputs_by_rank;
} linter;

/* Returns whether a name is more likely a CMake variable than a text that lacks its quotes. */
static bool looks_like_variable(const sr_program *program, const char *name) {
    if (strlen(name) <= 1 || sr_strings_find(program->known_variables, name)) {
        return true;
    }
    return strchr(name, '_') && strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

/* Warns of a comparison such as `config == Debug`. This is an sr_test_visitor, whose context is the
   linter. */
static void check_quotes(void *context, const sr_condition *test) {
    const linter *state = context;
    const sr_operand *operand = sr_comparison_unquoted_side(test);
    if (!operand) {
        return;
    }
    const char *name = sr_operand_name(operand);
    if (!looks_like_variable(&state->compilation->program, name)) {
        sr_diagnose_at(
            state->compilation->diagnostics, SR_WARNING, operand->span,
            "a bare name is a CMake variable; write \"%s\" for the text, or ${%s} for the variable", name,
            name);
    }
}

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

/* Warns if an output always conflicts with an earlier one, and remembers it for those that follow. */
static void check_conflicts(linter *state, sr_phase phase, guarded_output current) {
    const char *rank = sr_text_format(state->arena, "%u %d %d %s", current.when.unit->file->layer, phase,
                                      current.output->strength, current.argument.key->name);
    sr_map *by_text = SR_MAP_OBTAIN(state->arena, &state->outputs_by_rank, rank, sr_map);
    const guarded_output *earlier = find_conflict(by_text, &current);
    if (earlier) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, current.output->span,
                       "'%s' always conflicts with '%s' at %s; make one of them 'weak' or 'force', or "
                       "narrow a condition",
                       current.argument.text, earlier->argument.text,
                       sr_span_place(state->arena, earlier->output->span));
    }
    guarded_outputs *alike = SR_MAP_OBTAIN(state->arena, by_text, current.argument.text, guarded_outputs);
    if (alike->count < MAX_COMPARED) {
        SR_PUSH(state->arena, *alike, current);
    }
}

/* Warns if a rule can never fire, or else if one of its arguments always conflicts. */
static void check_rule(linter *state, const sr_unit *unit, const sr_unit_rule *rule) {
    sr_scoped_condition when = {unit, rule->statement->condition};
    if (!sr_satisfy(when, NULL)) {
        sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, when.condition->span,
                       "this condition is never true, so the rule can never fire");
        return;
    }
    SR_EACH(output, rule->statement->outputs) {
        if (output->kind != SR_OUTPUT_ARGUMENT && output->kind != SR_OUTPUT_DROP) {
            continue;
        }
        sr_setting argument =
            sr_option_use_resolve(state->compilation, output->option, output->kind == SR_OUTPUT_DROP);
        if (!sr_setting_is_computed(&argument)) {
            check_conflicts(state, rule->phase, (guarded_output){when, output, argument});
        }
    }
}

static void check_unit(linter *state, const sr_unit *unit) {
    SR_EACH(entry, unit->bindings.entries) {
        const sr_binding *binding = entry->value;
        if (!binding->used) {
            sr_diagnose_at(state->compilation->diagnostics, SR_WARNING, binding->statement->name.span,
                           "'%s' is never used; a 'let' name belongs to its own file", entry->key);
        }
    }
    SR_EACH(statement, unit->tree->statements) {
        sr_condition_visit(statement->condition, check_quotes, state);
    }
    SR_EACH(rule, unit->rules) {
        check_rule(state, unit, rule);
    }
}

void sr_lint_logic(const sr_compilation *compilation) {
    sr_arena scratch = {0};
    linter state = {.compilation = compilation, .arena = &scratch};
    SR_EACH(unit, compilation->units) {
        if (unit->file->examined) {
            check_unit(&state, unit);
        }
    }
    sr_arena_free(&scratch);
}
