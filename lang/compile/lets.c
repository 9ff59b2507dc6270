/* Each `let` becomes a routine, and the verifier allows a routine to call only earlier ones. So a file's
   `let` names are put in order by a depth-first walk, which adds a name after all that it uses. Given

       let gpu_mpi = gpu and uses mpi
       let gpu = uses cuda or uses hip

   the walk starts at gpu_mpi, goes on to gpu, adds gpu, and then adds gpu_mpi. If it comes to a name that is
   still in progress, that name is defined in terms of itself. */
#include "lang/compile/lets.h"

#include <string.h>

#include "lang/bytecode/names.h"

sr_binding *sr_lets_find(const sr_unit *unit, const sr_condition *condition) {
    if (condition->kind != SR_CONDITION_TRUE || condition->left->kind != SR_OPERAND_NAME) {
        return NULL;
    }
    return sr_map_get(&unit->bindings, sr_operand_name(condition->left));
}

/* The context of note_late_test. */
typedef struct {
    const sr_unit *unit;
    sr_late_tests found;
} late_test_search;

static void note_late_test(void *context, const sr_condition *test) {
    late_test_search *search = context;
    const sr_binding *binding = sr_lets_find(search->unit, test);
    if (test->kind == SR_CONDITION_ARG || (binding && binding->late.arg)) {
        search->found.arg = true;
    }
    if (test->kind == SR_CONDITION_PROGRAM_USES || (binding && binding->late.program_uses)) {
        search->found.program_uses = true;
    }
}

sr_late_tests sr_lets_late_tests(const sr_unit *unit, const sr_condition *condition) {
    late_test_search search = {.unit = unit};
    sr_condition_visit(condition, note_late_test, &search);
    return search.found;
}

/* The context of note_reference, which collects the tests that are `let` names. */
typedef struct {
    sr_arena *arena;
    const sr_unit *unit;
    SR_VECTOR(const sr_condition *) found;
} reference_search;

static void note_reference(void *context, const sr_condition *test) {
    reference_search *search = context;
    if (sr_lets_find(search->unit, test)) {
        SR_PUSH(search->arena, search->found, test);
    }
}

/* Adds a binding to the unit's order, after those that it uses. `walk_depth` counts the bindings in progress,
   this one included. Both that and the binding's own depth are limited, because a long chain may be entered
   at its top or be built up from its bottom. */
static void order_binding(sr_compilation *compilation, sr_unit *unit, sr_binding *binding,
                          uint32_t walk_depth) {
    reference_search references = {.arena = compilation->arena, .unit = unit};
    sr_condition_visit(binding->statement->condition, note_reference, &references);
    binding->progress = SR_BINDING_IN_PROGRESS;
    binding->depth = 1;
    SR_EACH(reference, references.found) {
        sr_binding *used = sr_lets_find(unit, *reference);
        if (used->progress == SR_BINDING_UNVISITED && walk_depth < SR_MAX_LET_DEPTH) {
            order_binding(compilation, unit, used, walk_depth + 1);
        }
        if (used->progress == SR_BINDING_IN_PROGRESS) {
            const char *name = used->statement->name.text;
            sr_fail_at(compilation->diagnostics, (*reference)->span,
                       "'%s' is defined in terms of itself; a CMake variable of that name is '${%s}'", name,
                       name);
        } else if (used->progress == SR_BINDING_UNVISITED || used->depth == SR_MAX_LET_DEPTH) {
            sr_fail_at(compilation->diagnostics, (*reference)->span,
                       "'let' names nest deeper than the limit of %d", SR_MAX_LET_DEPTH);
        } else if (used->depth >= binding->depth) {
            binding->depth = used->depth + 1;
        }
    }
    binding->late = sr_lets_late_tests(unit, binding->statement->condition);
    binding->progress = SR_BINDING_ORDERED;
    SR_PUSH(compilation->arena, unit->ordered_bindings, binding);
}

/* Makes the binding of a `let` statement, or reports why its name cannot be used. */
static void add_binding(sr_compilation *compilation, sr_unit *unit, const sr_statement *statement) {
    sr_lexeme name = statement->name;
    const sr_binding *earlier = sr_map_get(&unit->bindings, name.text);
    if (earlier) {
        sr_fail_at(compilation->diagnostics, name.span, "'%s' is already defined on line %zu", name.text,
                   sr_span_line(earlier->statement->span));
        return;
    }
    if (sr_name_classify(name.text) != SR_NAME_VARIABLE || strstr(name.text, "<lang>")) {
        sr_fail_at(compilation->diagnostics, name.span,
                   "'%s' cannot be a 'let' name, as it stands for a value", name.text);
        return;
    }
    sr_binding *binding = SR_NEW(compilation->arena, sr_binding);
    binding->statement = statement;
    sr_map_set(compilation->arena, &unit->bindings, name.text, binding);
}

void sr_lets_bind(sr_compilation *compilation, sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind == SR_STATEMENT_LET) {
            add_binding(compilation, unit, statement);
        }
    }
    SR_EACH(entry, unit->bindings.entries) {
        sr_binding *binding = entry->value;
        if (binding->progress == SR_BINDING_UNVISITED) {
            order_binding(compilation, unit, binding, 1);
        }
    }
}
