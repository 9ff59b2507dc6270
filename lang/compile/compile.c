#include "lang/compile/compile.h"

#include "lang/bytecode/verify.h"
#include "lang/compile/check.h"
#include "lang/compile/declare.h"
#include "lang/compile/emit.h"
#include "lang/compile/lets.h"
#include "lang/compile/lists.h"
#include "lang/compile/nowarn.h"
#include "lang/compile/selection.h"
#include "lang/compile/shared_names.h"
#include "lang/compile/source_tests.h"
#include "lang/compile/strata.h"
#include "lang/syntax/parse.h"

/* Runs the compiler's passes. Each goes on after errors, also after those of an earlier pass, so that one run
   reports everything. All lists and declarations are read first, since they hold for every layer. */
static void run_passes(sr_compilation *compilation, const sr_layers *layers) {
    SR_EACH(file, layers->files) {
        sr_unit unit = {.file = file,
                        .tree = sr_syntax_parse(file->source, compilation->diagnostics),
                        .shared_bindings = &compilation->shared_bindings};
        sr_nowarn_read(unit.tree, compilation->diagnostics);
        SR_PUSH(compilation->arena, compilation->units, unit);
    }
    sr_shared_names_define(compilation);
    sr_lists_write_out(compilation);
    SR_EACH(unit, compilation->units) {
        sr_declare_unit(compilation, unit);
    }
    compilation->option_names.sorted = sr_program_option_names(compilation->arena, &compilation->program);
    sr_selection_make(compilation);
    sr_lets_bind(compilation);
    SR_EACH(unit, compilation->units) {
        sr_check_unit(compilation, unit);
    }
    sr_emit_program(compilation);
    sr_source_tests_collect(compilation);
    sr_strata_order(compilation);
}

/* A diagnostic with the keys that it is sorted by, besides its offset. */
typedef struct {
    size_t unit_index;
    size_t reported_index; /* It keeps messages about the same place in their order. */
    sr_diagnostic diagnostic;
} sortable_diagnostic;

static int compare_sizes(size_t left, size_t right) {
    if (left < right) {
        return -1;
    }
    if (left > right) {
        return 1;
    }
    return 0;
}

static int compare_diagnostics(const void *left_item, const void *right_item) {
    const sortable_diagnostic *left = left_item;
    const sortable_diagnostic *right = right_item;
    int order = compare_sizes(left->unit_index, right->unit_index);
    if (order == 0) {
        order = compare_sizes(left->diagnostic.span.offset, right->diagnostic.span.offset);
    }
    if (order == 0) {
        order = compare_sizes(left->reported_index, right->reported_index);
    }
    return order;
}

/* Returns the position of the unit with that source. For a message without a place it returns the number of
   units, so that such messages come last. */
static size_t unit_index_of(const sr_compilation *compilation, const sr_source *source) {
    size_t index = 0;
    while (index < compilation->units.count && compilation->units.items[index].file->source != source) {
        index++;
    }
    return index;
}

void sr_compile_sort_diagnostics(const sr_compilation *compilation, size_t first) {
    sr_diagnostics *diagnostics = compilation->diagnostics;
    SR_VECTOR(sortable_diagnostic) sorted = {0};
    for (size_t i = first; i < diagnostics->list.count; i++) {
        sr_diagnostic diagnostic = diagnostics->list.items[i];
        sortable_diagnostic entry = {unit_index_of(compilation, diagnostic.span.source), i, diagnostic};
        SR_PUSH(compilation->arena, sorted, entry);
    }
    SR_SORT(sorted, compare_diagnostics);
    for (size_t i = 0; i < sorted.count; i++) {
        diagnostics->list.items[first + i] = sorted.items[i].diagnostic;
    }
}

sr_compilation *sr_compile(const sr_layers *layers) {
    sr_diagnostics *diagnostics = layers->diagnostics;
    sr_compilation *compilation = SR_NEW(diagnostics->arena, sr_compilation);
    *compilation = (sr_compilation){.arena = diagnostics->arena, .diagnostics = diagnostics};
    size_t first_diagnostic = diagnostics->list.count;
    run_passes(compilation, layers);
    sr_compile_sort_diagnostics(compilation, first_diagnostic);
    if (diagnostics->errors > 0) {
        return NULL;
    }
    const char *problem = sr_verify_program(compilation->arena, &compilation->program);
    if (problem) {
        sr_fail(diagnostics, "the compiler made bad bytecode, which is a bug in scorep-rules: %s", problem);
        return NULL;
    }
    return compilation;
}

const sr_program *sr_compile_program(const sr_compilation *compilation) {
    return &compilation->program;
}
