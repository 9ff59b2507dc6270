#include "lang/compile/lint.h"
#include "runtime/cli/commands.h"

sr_status sr_command_check(sr_call *call) {
    if (call->options->operands.count + call->options->request.rules.count == 0) {
        sr_fail(call->session.diagnostics, "there is nothing to check; give a FILE, or a rule with -e");
        return SR_UNUSABLE;
    }
    if (!sr_call_examine(call)) {
        return SR_UNUSABLE;
    }
    sr_lint_spelling(call->session.compilation, (sr_strings){0});
    sr_lint_logic(call->session.compilation);
    return call->options->strict && call->session.diagnostics->warnings > 0 ? SR_ANSWER_IS_NO : SR_DONE;
}
