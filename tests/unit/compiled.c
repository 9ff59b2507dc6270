#include "tests/unit/compiled.h"

#include <string.h>

#include "runtime/model/json/model_file.h"

const sr_compilation *compiled_rules(sr_diagnostics *diagnostics, sr_strings layers) {
    sr_layers files = {.diagnostics = diagnostics};
    sr_layers_add_text(&files, "declared",
                       "declare option --thread choice(none, pthread, omp, omp:ompt) flows_down(f0)\n"
                       "declare option --mpp choice(none, mpi) binds_shared\n"
                       "declare option --compiler switch default_on changes_code\n"
                       "declare option --user switch changes_code\n"
                       "declare option --cuda switch\n"
                       "declare option --filter set\n",
                       NULL);
    SR_EACH(text, layers) {
        sr_layers_open(&files, "test");
        sr_layers_add_text(&files, "test.rules", *text, NULL);
    }
    return sr_compile(&files);
}

sr_evaluation *compiled_evaluate(sr_diagnostics *diagnostics, const sr_program *program, const char *model) {
    sr_arena *arena = diagnostics->arena;
    sr_project *project = SR_NEW(arena, sr_project);
    sr_plan_request *settings = SR_NEW(arena, sr_plan_request);
    settings->ignores_environment = true;
    if (!sr_model_read(sr_source_decode(arena, "model.json", model, strlen(model)), project, diagnostics)) {
        return NULL;
    }
    return sr_evaluate(
        arena, sr_model_view_create(program, project, &project->models.items[0], settings, diagnostics),
        (sr_scorep_values){0});
}
