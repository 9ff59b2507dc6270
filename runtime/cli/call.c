/* What several commands do alike. */
#include <errno.h>

#include "lang/support/file.h"
#include "runtime/cli/commands.h"

sr_status sr_call_verdict(const sr_call *call) {
    return call->session.diagnostics->errors ? SR_ANSWER_IS_NO : SR_DONE;
}

bool sr_call_save(sr_call *call, const char *path, const sr_buffer *contents) {
    return sr_file_write_as(path, SR_FILE_NAMED, sr_buffer_text(contents), contents->length) ||
           sr_fail(call->session.diagnostics, "cannot write '%s': %s", path, sr_file_strerror(errno));
}

bool sr_call_examine(sr_call *call) {
    sr_session *session = &call->session;
    const char *last_folder = NULL;
    sr_session_gather(session);
    SR_EACH(file, session->layers.files) {
        file->examined |=
            call->options->operands.count == 0 && sr_text_equal(file->kind, SR_COMMAND_LINE_LAYER);
    }
    session->layers.next.examined = true;
    SR_EACH(path, call->options->operands) {
        const char *folder = sr_file_is_directory(*path) ? *path : sr_path_parent(session->arena, *path);
        if (!sr_text_equal(folder, last_folder)) {
            sr_layers_open(&session->layers, SR_COMMAND_LINE_LAYER);
        }
        if (sr_layers_add_path(&session->layers, *path, SR_FILE_NAMED) == 0) {
            sr_fail(session->diagnostics, "the folder '%s' holds no *.rules file", *path);
        }
        last_folder = folder;
    }
    return sr_session_compile(session);
}
