#include "lang/compile/compiler.h"

#include "lang/bytecode/verify.h"

typedef struct {
    size_t file, sequence;
    sr_diagnostic diagnostic;
} placed_diagnostic;

static int compare_places(const void *left_place, const void *right_place) {
    const placed_diagnostic *left = left_place;
    const placed_diagnostic *right = right_place;
    if (left->file != right->file) {
        return left->file < right->file ? -1 : 1;
    }
    if (left->diagnostic.span.offset != right->diagnostic.span.offset) {
        return left->diagnostic.span.offset < right->diagnostic.span.offset ? -1 : 1;
    }
    return left->sequence < right->sequence ? -1 : 1;
}

/* The passes report in their own order, but a person mends a file from the top. */
static void sort_by_place(const sr_compilation *compilation, size_t first) {
    sr_diagnostics *diagnostics = compilation->diagnostics;
    SR_VECTOR(placed_diagnostic) places = {0};
    for (size_t i = first; i < diagnostics->list.count; i++) {
        placed_diagnostic place = {0, i, diagnostics->list.items[i]};
        while (place.file < compilation->units.count &&
               compilation->units.items[place.file].file->source != place.diagnostic.span.source) {
            place.file++;
        }
        SR_PUSH(compilation->arena, places, place);
    }
    SR_SORT(places, compare_places);
    SR_EACH(place, places) {
        diagnostics->list.items[first++] = place->diagnostic;
    }
}

static void run_passes(sr_compilation *compilation, const sr_layers *layers) {
    SR_EACH(file, layers->files) {
        sr_unit unit = {.file = file, .tree = sr_syntax_parse(file->source, compilation->diagnostics)};
        sr_declare_unit(compilation, &unit);
        SR_PUSH(compilation->arena, compilation->units, unit);
    }
    compilation->option_names.sorted = sr_program_option_names(compilation->arena, &compilation->program);
    sr_select_rules(compilation);
    SR_EACH(unit, compilation->units) {
        sr_lets_bind(compilation, unit);
        sr_check_unit(compilation, unit);
    }
    sr_emit_program(compilation);
    sr_strata_order(compilation);
}

sr_compilation *sr_compile(const sr_layers *layers) {
    sr_diagnostics *diagnostics = layers->diagnostics;
    sr_compilation *compilation = SR_NEW(diagnostics->arena, sr_compilation);
    *compilation = (sr_compilation){.arena = diagnostics->arena, .diagnostics = diagnostics};
    size_t first = diagnostics->list.count;
    run_passes(compilation, layers);
    sort_by_place(compilation, first);
    const char *fault =
        diagnostics->errors ? NULL : sr_verify_program(compilation->arena, &compilation->program);
    if (fault) {
        sr_fail(diagnostics, "the compiler made bad bytecode, which is a bug in scorep-rules: %s", fault);
    }
    return diagnostics->errors ? NULL : compilation;
}

const sr_program *sr_compile_program(const sr_compilation *compilation) {
    return &compilation->program;
}
