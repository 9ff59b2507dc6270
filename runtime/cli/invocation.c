#include "runtime/cli/invocation.h"

#include <errno.h>

#include "lang/support/file.h"
#include "runtime/cli/request_options.h"
#include "runtime/golden/case_input.h"

sr_exit_status sr_invocation_status(const sr_invocation *invocation) {
    if (invocation->session.diagnostics->errors > 0) {
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

const char *sr_invocation_prepare_input(sr_invocation *invocation, const char *operand) {
    sr_session *session = &invocation->session;
    if (!sr_case_input_is_case(session->arena, operand)) {
        return operand;
    }
    sr_strings named_candidates = invocation->request.scorep;
    if (!sr_case_input_adjust_request(operand, sr_request_options_read_case, &invocation->request,
                                      session->diagnostics)) {
        return NULL;
    }
    if (named_candidates.count > 0) {
        invocation->request.scorep = named_candidates;
    }
    return sr_case_input_prepare(session, operand);
}

sr_evaluation *sr_invocation_answer(sr_invocation *invocation, const char *operand) {
    const char *input = sr_invocation_prepare_input(invocation, operand);
    if (!input || !sr_session_open(&invocation->session, input) || !sr_session_plan(&invocation->session)) {
        return NULL;
    }
    return sr_session_answer(&invocation->session);
}

sr_exit_status sr_invocation_status_of(sr_apply_result result) {
    switch (result) {
    case SR_APPLY_DONE: return SR_DONE;
    case SR_APPLY_REFUSED: return SR_ANSWER_IS_NO;
    case SR_APPLY_FAILED: break;
    }
    return SR_UNUSABLE;
}

bool sr_invocation_write_file(sr_invocation *invocation, const char *path, const sr_buffer *contents) {
    if (!sr_file_write_as(path, SR_FILE_NAMED, sr_buffer_text(contents), contents->length)) {
        return sr_fail(invocation->session.diagnostics, "cannot write '%s': %s", path,
                       sr_file_strerror(errno));
    }
    return true;
}

bool sr_invocation_check_short_forms(sr_invocation *invocation) {
    SR_EACH(rules, invocation->request.rules) {
        if (rules->is_short_form) {
            sr_session_list_layers(&invocation->session);
            return sr_session_compile(&invocation->session);
        }
    }
    return true;
}

bool sr_invocation_names_rules(const sr_invocation *invocation) {
    return invocation->line.operands.count > 0 || invocation->request.rules.count > 0;
}

/* Adds the paths as examined files. Neighbours that are in one folder share a layer, as they will when that
   folder is in use. */
static void add_examined_paths(sr_session *session, sr_strings paths) {
    const char *previous_folder = NULL;
    session->layers.next.examined = true;
    SR_EACH(path, paths) {
        const char *folder = *path;
        if (!sr_file_is_directory(*path)) {
            folder = sr_path_parent(session->arena, *path);
        }
        if (!sr_text_equal(folder, previous_folder)) {
            sr_layers_open(&session->layers, SR_COMMAND_LINE_LAYER);
        }
        if (sr_layers_add_path(&session->layers, *path, SR_FILE_NAMED) == 0) {
            sr_fail(session->diagnostics, "the folder '%s' holds no *.rules file", *path);
        }
        previous_folder = folder;
    }
}

bool sr_invocation_compile_operands(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    sr_session_list_layers(session);
    if (invocation->line.operands.count > 0) {
        add_examined_paths(session, invocation->line.operands);
    } else {
        SR_EACH(file, session->layers.files) {
            file->examined = sr_text_equal(file->kind, SR_COMMAND_LINE_LAYER);
        }
    }
    return sr_session_compile(session);
}
