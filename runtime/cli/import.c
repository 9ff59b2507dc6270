#include "runtime/cli/commands.h"
#include "runtime/model/json/model_file.h"

sr_status sr_command_import(sr_call *call) {
    sr_session *session = &call->session;
    const char *input = call->options->operands.items[0];
    sr_project project =
        sr_session_read(session, input) ? sr_session_choose(session, input) : (sr_project){0};
    if (project.models.count == 0) {
        return SR_UNUSABLE;
    }
    const char *path = call->options->output;
    call->out_is_data = !path || sr_text_equal(path, "-");
    sr_buffer file = {.arena = session->arena};
    sr_model_write(call->out_is_data ? &call->out : &file, &project);
    return call->out_is_data || sr_call_save(call, path, &file) ? SR_DONE : SR_UNUSABLE;
}
