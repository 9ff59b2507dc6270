#include "runtime/cli/commands.h"
#include "runtime/report/plan_formats.h"

sr_status sr_command_run(sr_call *call) {
    enum { TEXT, JSON, CMAKE, FLAGS };
    sr_session *session = &call->session;
    int format =
        sr_options_choose("--format", call->options->format, "text json cmake flags", session->diagnostics);
    bool planned =
        format >= 0 && sr_session_open(session, call->options->operands.items[0]) && sr_session_plan(session);
    const sr_evaluation *answer = planned ? sr_session_answer(session) : NULL;
    if (!answer) {
        return SR_UNUSABLE;
    }
    call->out_is_data = format != TEXT;
    if (format == TEXT) {
        sr_plan_write_text(&call->out, &answer->plan, sr_session_scorep(session));
    } else if (format == JSON) {
        sr_plan_write_json(&call->out, &answer->plan, sr_session_scorep(session), session->diagnostics);
    } else if (format == CMAKE) {
        if (!sr_plan_write_cmake(&call->out, &answer->plan, sr_session_scorep(session),
                                 session->diagnostics)) {
            call->out = (sr_buffer){.arena = call->out.arena};
            return SR_UNUSABLE;
        }
    } else if (!sr_plan_write_flags(&call->out, answer, session->diagnostics)) {
        return SR_UNUSABLE;
    }
    return sr_call_verdict(call);
}
