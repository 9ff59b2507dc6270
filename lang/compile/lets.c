/* `let` names: they belong to their file, and may be used above their definition. */
#include <string.h>

#include "lang/compile/compiler.h"

typedef struct {
    sr_arena *arena;
    const sr_unit *unit;
    SR_VECTOR(const sr_condition *) references;
    sr_late_tests late;
} survey;

sr_binding *sr_lets_find(const sr_unit *unit, const sr_condition *test) {
    bool bare = test->kind == SR_CONDITION_TRUE && test->left->kind == SR_OPERAND_NAME;
    return bare ? sr_map_get(&unit->bindings, sr_operand_name(test->left)) : NULL;
}

static void note_late_test(void *context, const sr_condition *test) {
    survey *found = context;
    const sr_binding *binding = sr_lets_find(found->unit, test);
    sr_late_tests late = binding ? binding->late : (sr_late_tests){0};
    late.arg = test->kind == SR_CONDITION_ARG ? test : late.arg;
    late.program_uses = test->kind == SR_CONDITION_PROGRAM_USES ? test : late.program_uses;
    found->late.arg = found->late.arg ? found->late.arg : late.arg;
    found->late.program_uses = found->late.program_uses ? found->late.program_uses : late.program_uses;
}

sr_late_tests sr_lets_late_tests(const sr_unit *unit, const sr_condition *condition) {
    survey found = {.unit = unit};
    sr_condition_visit(condition, note_late_test, &found);
    return found.late;
}

static void note_reference(void *context, const sr_condition *test) {
    survey *found = context;
    if (sr_lets_find(found->unit, test)) {
        SR_PUSH(found->arena, found->references, test);
    }
}

/* Orders a binding after those that it uses. `above` is how many are waiting for it. */
static void order(sr_compilation *compilation, sr_unit *unit, sr_binding *binding, uint32_t above) {
    survey found = {.arena = compilation->arena, .unit = unit};
    sr_condition_visit(binding->statement->condition, note_reference, &found);
    binding->state = SR_BINDING_OPEN;
    binding->depth = 1;
    SR_EACH(reference, found.references) {
        sr_binding *used = sr_lets_find(unit, *reference);
        if (used->state == SR_BINDING_NEW && above < SR_MAX_LET_DEPTH) {
            order(compilation, unit, used, above + 1);
        }
        if (used->state == SR_BINDING_OPEN) {
            sr_fail_at(compilation->diagnostics, (*reference)->span,
                       "'%s' is defined in terms of itself; a CMake variable of that name is '${%s}'",
                       used->statement->name.text, used->statement->name.text);
        } else if (used->state == SR_BINDING_NEW || used->depth == SR_MAX_LET_DEPTH) {
            sr_fail_at(compilation->diagnostics, (*reference)->span,
                       "'let' names nest deeper than the limit of %d", SR_MAX_LET_DEPTH);
        } else if (used->depth >= binding->depth) {
            binding->depth = used->depth + 1;
        }
    }
    binding->late = sr_lets_late_tests(unit, binding->statement->condition);
    binding->state = SR_BINDING_ORDERED;
    SR_PUSH(compilation->arena, unit->ordered, binding);
}

static void bind(sr_compilation *compilation, sr_unit *unit, const sr_statement *statement) {
    sr_word name = statement->name;
    const sr_binding *old = sr_map_get(&unit->bindings, name.text);
    if (old) {
        sr_fail_at(compilation->diagnostics, name.span, "'%s' is already defined on line %zu", name.text,
                   sr_span_line(old->statement->span));
    } else if (sr_check_variable(name.text) != name.text || strstr(name.text, "<lang>")) {
        sr_fail_at(compilation->diagnostics, name.span,
                   "'%s' cannot be a 'let' name, as it stands for a value", name.text);
    } else {
        sr_binding *binding = SR_NEW(compilation->arena, sr_binding);
        binding->statement = statement;
        sr_map_set(compilation->arena, &unit->bindings, name.text, binding);
    }
}

void sr_lets_bind(sr_compilation *compilation, sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind == SR_STATEMENT_LET) {
            bind(compilation, unit, statement);
        }
    }
    SR_EACH(entry, unit->bindings.entries) {
        if (((sr_binding *)entry->value)->state == SR_BINDING_NEW) {
            order(compilation, unit, entry->value, 1);
        }
    }
}
