#include "runtime/cli/commands.h"
#include "runtime/model/file.h"

sr_status sr_command_import(sr_call *call) {
    sr_session *session = &call->session;
    if (!sr_session_read(session, call->options->operands.items[0])) {
        return SR_UNUSABLE;
    }
    SR_EACH(model, session->project.models) {
        SR_EACH(warning, model->warnings) {
            sr_report(session->diagnostics, SR_WARNING, "%s", *warning);
        }
    }
    const char *path = call->options->output;
    call->out_is_data = !path || sr_text_equal(path, "-");
    sr_buffer file = {.arena = session->arena};
    sr_model_write(call->out_is_data ? &call->out : &file, &session->project);
    return call->out_is_data || sr_call_save(call, path, &file) ? SR_DONE : SR_UNUSABLE;
}
