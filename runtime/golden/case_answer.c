#include "runtime/golden/case_answer.h"

#include <string.h>

#include "runtime/session/candidate_walk.h"

/* Returns whether --scorep gives only saved summaries that can be read. A command passes over a broken one,
   but a case that did so would no longer test what its author meant. */
static bool check_summaries(const sr_session *session) {
    sr_candidate_walk walk;
    if (!sr_candidate_walk_start(&walk, session)) {
        return false;
    }
    SR_EACH(place, walk.places) {
        const sr_installation *installation = NULL;
        if (!sr_file_is_directory(place->path) && !sr_file_is_special(place->path)) {
            installation = sr_session_read_candidate(session, *place);
        }
        if (!installation || !installation->saved_summary) {
            return sr_fail(session->diagnostics,
                           "a test takes only saved summaries as installations, and '%s' is none; write one "
                           "with 'scorep-info config-summary >FILE'",
                           place->path);
        }
    }
    return true;
}

/* Returns the name of the chosen summary. It must not depend on where the tests are, or are run from. */
static const char *name_chosen(const sr_session *session, const char *folder) {
    if (!session->installation) {
        return "none";
    }
    const char *path = session->installation->saved_summary;
    const char *prefix = sr_path_join(session->arena, folder, "");
    if (sr_text_starts(path, prefix)) {
        return path + strlen(prefix);
    }
    return sr_path_name(path);
}

bool sr_case_answer_owns(const sr_diagnostic *diagnostic) {
    return diagnostic->summary || diagnostic->severity == SR_ERROR;
}

bool sr_case_answer_find(sr_session *session, const char *folder, sr_case_answer *answer) {
    bool has_candidates = !sr_strings_have(session->request->scorep, "none");
    if ((has_candidates && !check_summaries(session)) || !sr_session_plan(session)) {
        return false;
    }
    const sr_evaluation *evaluation = sr_session_answer(session);
    if (!evaluation) {
        return false;
    }
    *answer = (sr_case_answer){.folder = folder,
                               .session = session,
                               .evaluation = evaluation,
                               .has_candidates = has_candidates,
                               .chosen = name_chosen(session, folder),
                               .messages = {.arena = session->arena},
                               .status = "0"};
    SR_EACH(diagnostic, session->diagnostics->list) {
        if (sr_case_answer_owns(diagnostic)) {
            sr_diagnostics_add(&answer->messages, *diagnostic);
        }
    }
    if (answer->messages.errors > 0) {
        answer->status = "1";
    }
    return true;
}
