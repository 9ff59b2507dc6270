/* Each `let` becomes a routine, and the verifier allows a routine to call only earlier ones. So the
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
    const char *shared_name = sr_operand_shared_name(condition->left);
    if (shared_name) {
        return sr_map_get(unit->shared_bindings, shared_name);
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

static void report_circle(sr_compilation *compilation, const sr_condition *reference) {
    const char *name = sr_operand_name(reference->left);
    const char *advice = "";
    if (!sr_operand_shared_name(reference->left)) {
        advice = sr_text_format(compilation->arena, "; a CMake variable of that name is '${%s}'", name);
    }
    sr_fail_at(compilation->diagnostics, reference->span, "'%s' is defined in terms of itself%s", name,
               advice);
}

/* Adds a binding to the compilation's order, after those that it uses. `walk_depth` counts the bindings in
   progress, this one included. Both that and the binding's own depth are limited, because a long chain may be
   entered at its top or be built up from its bottom. */
static void order_binding(sr_compilation *compilation, sr_binding *binding, uint32_t walk_depth) {
    const sr_unit *unit = binding->unit;
    reference_search references = {.arena = compilation->arena, .unit = unit};
    sr_condition_visit(binding->statement->condition, note_reference, &references);
    binding->progress = SR_BINDING_IN_PROGRESS;
    binding->depth = 1;
    SR_EACH(reference, references.found) {
        sr_binding *used = sr_lets_find(unit, *reference);
        if (used->progress == SR_BINDING_UNVISITED && walk_depth < SR_MAX_LET_DEPTH) {
            order_binding(compilation, used, walk_depth + 1);
        }
        if (used->progress == SR_BINDING_IN_PROGRESS) {
            report_circle(compilation, *reference);
        } else if (used->progress == SR_BINDING_UNVISITED || used->depth == SR_MAX_LET_DEPTH) {
            sr_fail_at(compilation->diagnostics, (*reference)->span,
                       "'let' names nest deeper than the limit of %d", SR_MAX_LET_DEPTH);
        } else if (used->depth >= binding->depth) {
            binding->depth = used->depth + 1;
        }
    }
    binding->late = sr_lets_late_tests(unit, binding->statement->condition);
    binding->progress = SR_BINDING_ORDERED;
    SR_PUSH(compilation->arena, compilation->ordered_bindings, binding);
}

static void add_binding(sr_compilation *compilation, sr_map *bindings, const sr_unit *unit,
                        const sr_statement *statement) {
    sr_binding *binding = SR_NEW(compilation->arena, sr_binding);
    *binding = (sr_binding){.statement = statement, .unit = unit};
    sr_map_set(compilation->arena, bindings, statement->name.text, binding);
}

/* Makes the binding of a `let` that belongs to its file, or reports why its name cannot be used. */
static void add_own_binding(sr_compilation *compilation, sr_unit *unit, const sr_statement *statement) {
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
    add_binding(compilation, &unit->bindings, unit, statement);
}

static void order_bindings(sr_compilation *compilation, const sr_map *bindings) {
    SR_EACH(entry, bindings->entries) {
        sr_binding *binding = entry->value;
        if (binding->progress == SR_BINDING_UNVISITED) {
            order_binding(compilation, binding, 1);
        }
    }
}

/* Marks the binding that a test names, if any. This is an sr_test_visitor, whose context is the test's
   unit. */
static void mark_as_needed(void *unit, const sr_condition *test) {
    sr_binding *binding = sr_lets_find(unit, test);
    if (binding) {
        binding->needed = true;
    }
}

/* Marks the bindings that get code. Of a file whose rules are left out, these are only the ones that other
   files use, so that an import looks for no variables on its account. */
static void mark_needed_bindings(sr_compilation *compilation) {
    SR_EACH(unit, compilation->units) {
        if (unit->file->rules_left_out) {
            continue;
        }
        SR_EACH(statement, unit->tree->statements) {
            sr_condition_visit(statement->condition, mark_as_needed, unit);
        }
    }
    /* A binding uses only earlier ones, so one pass from the end reaches all. */
    for (size_t i = compilation->ordered_bindings.count; i-- > 0;) {
        sr_binding *binding = compilation->ordered_bindings.items[i];
        if (binding->needed || !binding->unit->file->rules_left_out) {
            binding->needed = true;
            sr_condition_visit(binding->statement->condition, mark_as_needed, (void *)binding->unit);
        }
    }
}

void sr_lets_bind(sr_compilation *compilation) {
    SR_EACH(entry, compilation->definitions.entries) {
        const sr_definition *definition = entry->value;
        if (definition->statement->kind == SR_STATEMENT_LET) {
            add_binding(compilation, &compilation->shared_bindings, definition->unit, definition->statement);
        }
    }
    SR_EACH(unit, compilation->units) {
        SR_EACH(statement, unit->tree->statements) {
            if (statement->kind == SR_STATEMENT_LET && !sr_text_starts(statement->name.text, "@")) {
                add_own_binding(compilation, unit, statement);
            }
        }
    }
    SR_EACH(unit, compilation->units) {
        order_bindings(compilation, &unit->bindings);
    }
    order_bindings(compilation, &compilation->shared_bindings);
    mark_needed_bindings(compilation);
}
