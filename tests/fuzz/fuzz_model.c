/* Any text as a model file.
   What is accepted must be written in a form that is accepted again, and give a plan. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "runtime/model/json/model_file.h"
#include "runtime/report/messages.h"
#include "runtime/report/plan_formats.h"
#include "tests/unit/compiled.h"

static const char *rules =
    "flag \"-f*\" except via P::* or library m => uses f0\n"
    "uses f0 => --thread=omp\n"
    "direct link a or A => --thread=pthread, --filter=\"${target.dir}/x\", note \"${A}\"\n";

static void check_written(sr_buffer *out, const sr_project *project, sr_diagnostics *diagnostics) {
    sr_buffer written = {.arena = out->arena};
    sr_model_write(&written, project);
    const sr_compilation *compilation =
        compiled_rules(diagnostics, (sr_strings){.items = &rules, .count = 1});
    sr_evaluation *evaluation =
        compiled_evaluate(diagnostics, sr_compile_program(compilation), sr_buffer_text(&written));
    if (!evaluation) {
        abort();
    }
    sr_plan_write_json(out, &evaluation->plan, (sr_scorep_values){0}, &evaluation->diagnostics);
    sr_plan_write_cmake(out, &evaluation->plan, (sr_scorep_values){0}, &evaluation->diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_buffer out = {.arena = &arena};
    sr_project project = {0};
    const sr_source *source = sr_source_decode(&arena, "fuzz.json", size ? (const char *)data : "", size);
    if (source && sr_model_read(source, &project, &diagnostics)) {
        check_written(&out, &project, &diagnostics);
    }
    sr_messages_write(&out, &diagnostics, false);
    sr_arena_free(&arena);
    return 0;
}
