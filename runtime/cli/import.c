/* `import` writes the model of a build as a model file. */
#include "runtime/cli/command.h"
#include "runtime/model/json/model_file.h"

static const sr_cli_option output_option = {
    .name = "output",
    .letter = 'o',
    .value_name = "FILE",
    .help = "write here instead of standard output",
};

static sr_exit_status import_model(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    const char *input = invocation->line.operands.items[0];
    if (!sr_session_read(session, input)) {
        return SR_UNUSABLE;
    }
    sr_project project = sr_session_select_models(session, input);
    if (project.models.count == 0) {
        return SR_UNUSABLE;
    }
    if (sr_program_reads_source(session->program)) {
        project.lists_files = true;
    }
    sr_buffer model_file = {.arena = session->arena};
    sr_model_write(&model_file, &project);
    const char *path = sr_cli_value(&invocation->line, &output_option);
    if (!path || sr_text_equal(path, "-")) {
        invocation->out = model_file;
        invocation->out_is_data = true;
    } else if (!sr_invocation_write_file(invocation, path, &model_file)) {
        return SR_UNUSABLE;
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_import = {
    .name = "import",
    .summary = "Write a build's model, for a test or a bug report",
    .operands = "BUILD",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&output_option},
    .shared_options = SR_ACCEPTS_RULES | SR_ACCEPTS_CONFIG | SR_ACCEPTS_CMAKE,
    .run = import_model,
};
