#include "runtime/report/explain.h"
#include "lang/support/suggest.h"
#include "runtime/cli/commands.h"

/* Reports and returns SR_NO_VERTEX unless the project builds the target. */
static uint32_t find_target(const sr_model_view *view, const char *name) {
    bool exists = false;
    for (uint32_t i = 0; i < view->model->targets.count; i++) {
        const sr_target *target = &view->model->targets.items[i];
        bool named = sr_text_equal(target->name, name) || sr_strings_have(target->aliases, name);
        if (named && sr_target_is_built(target)) {
            return i;
        }
        exists |= named;
    }
    if (exists) {
        sr_fail(
            view->diagnostics,
            "'%s' is imported or an interface, so nothing is built for it; ask about a target that links it",
            name);
    } else {
        sr_fail(view->diagnostics, "there is no target '%s'%s", name,
                sr_suggest_hint(view->arena, name, sr_model_view_target_names(view->arena, view)));
    }
    return SR_NO_VERTEX;
}

/* Errors stay, as they decide the status. */
static void forget_other_targets(sr_diagnostics *diagnostics, const char *name) {
    size_t kept = 0;
    SR_EACH(diagnostic, diagnostics->list) {
        if (!diagnostic->target || diagnostic->severity == SR_ERROR ||
            sr_text_equal(diagnostic->target, name)) {
            diagnostics->list.items[kept++] = *diagnostic;
        }
    }
    diagnostics->list.count = kept;
}

sr_status sr_command_explain(sr_call *call) {
    sr_session *session = &call->session;
    bool planned = sr_session_open(session, call->options->operands.items[0]) && sr_session_plan(session);
    sr_evaluation *answer = planned ? sr_session_answer(session) : NULL;
    uint32_t target = answer ? find_target(answer->view, call->options->operands.items[1]) : SR_NO_VERTEX;
    if (!answer || target == SR_NO_VERTEX) {
        return SR_UNUSABLE;
    }
    forget_other_targets(session->diagnostics, sr_evaluation_target(answer, target)->name);
    if (!call->options->why_not) {
        sr_explain_target(&call->out, answer, target);
    } else if (!sr_explain_why_not(&call->out, answer, target, call->options->why_not,
                                   session->diagnostics)) {
        return SR_UNUSABLE;
    }
    return sr_call_verdict(call);
}
