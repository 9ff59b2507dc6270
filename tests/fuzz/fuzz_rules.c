/* Any text as rules: through the parser, formatter, compiler, lints and VM, to the plan and
   its explanation. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "lang/bytecode/disassemble.h"
#include "lang/compile/lint.h"
#include "lang/syntax/format.h"
#include "lang/syntax/parse.h"
#include "runtime/report/explain.h"
#include "runtime/report/messages.h"
#include "runtime/report/plan_formats.h"
#include "tests/unit/compiled.h"

static const char *const model =
    "{\"variables\": {\"A\": 1, \"L\": \"x;y\", \"V\": \"9.10\"}, \"targets\": ["
    "{\"name\": \"a\", \"type\": \"static\", \"links\": [\"b\", \"-lm\"], \"flags\": [\"-g\"], "
    "\"variables\": {\"B\": 0}},"
    "{\"name\": \"b\", \"type\": \"static\", \"links\": [\"a\", \"P::q\"]},"
    "{\"name\": \"c\", \"type\": \"shared\", \"links\": [\"a\"], \"languages\": [\"C\", \"CXX\"]},"
    "{\"name\": \"d\", \"links\": [\"c\"],"
    " \"sources\": [\"main.c\", \"old/x.c\", \"old/keep.c\", \"k.cpp\"]},"
    "{\"name\": \"e\", \"links\": [\"b\"]}]}";

/* Whatever parses can be formatted. */
static void check_format(sr_arena *arena, const sr_source *source) {
    sr_diagnostics diagnostics = {.arena = arena};
    const sr_syntax_tree *tree = sr_syntax_parse(source, &diagnostics);
    if (diagnostics.errors == 0 && !sr_format_tree(arena, tree)) {
        abort();
    }
}

static void run(sr_buffer *out, const sr_compilation *compilation, sr_diagnostics *diagnostics) {
    const sr_program *program = sr_compile_program(compilation);
    sr_lint(compilation, (sr_project_names){0});
    sr_evaluation *evaluation = compiled_evaluate(diagnostics, program, model);
    sr_plan_write_text(out, &evaluation->plan, (sr_scorep_values){0});
    sr_messages_write(out, &evaluation->diagnostics, false);
    sr_explain_target(out, evaluation, 3);
    sr_explain_why_not(out, evaluation, 0, "--thread=omp", diagnostics);
    if (program->rules.count > 0) {
        sr_disassemble(out, program, program->rules.items[0].span.source);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    const sr_source *source = sr_source_decode(&arena, "fuzz.rules", size ? (const char *)data : "", size);
    if (source) {
        check_format(&arena, source);
        const char *text = source->text;
        const sr_compilation *compilation =
            compiled_rules(&diagnostics, (sr_strings){.items = &text, .count = 1});
        sr_buffer out = {.arena = &arena};
        if (compilation) {
            run(&out, compilation, &diagnostics);
        }
        sr_messages_write(&out, &diagnostics, true);
        if (diagnostics.errors > 0 &&
            sr_text_starts(diagnostics.list.items[diagnostics.list.count - 1].message,
                           "the compiler made bad")) {
            abort();
        }
    }
    sr_arena_free(&arena);
    return 0;
}
