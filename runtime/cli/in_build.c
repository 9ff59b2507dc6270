#include "runtime/cli/in_build.h"

#include "runtime/applied/in_build.h"
#include "runtime/cli/request_options.h"

enum { CALL, BUILD, OTHER_FOLDER, FIRST_OPTION };
enum { CONFIGURATION = BUILD + 1, TARGET }; /* These follow BUILD in the call for a link. */

/* Reads the module's SCOREP_RULES_OPTIONS into the invocation's request. */
static bool read_options(sr_invocation *invocation, sr_strings words) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_cli_options accepted = {0};
    sr_request_options_list(diagnostics->arena, SR_ACCEPTS_EVALUATION | SR_ACCEPTS_SCOREP, &accepted);
    invocation->request.command_options = sr_cli_long_names(diagnostics->arena, accepted);
    if (!sr_cli_parse(words, accepted, &invocation->line, diagnostics)) {
        return false;
    }
    if (invocation->line.operands.count > 0) {
        return sr_fail(diagnostics,
                       "SCOREP_RULES_OPTIONS has '%s', which is no option; it is a list, with a ';' "
                       "between each two words",
                       invocation->line.operands.items[0]);
    }
    return sr_request_options_store(&invocation->line, NULL, &invocation->request, diagnostics);
}

static bool run_call(sr_invocation *invocation, sr_strings words) {
    sr_session *session = &invocation->session;
    const char **word = words.items;
    if (words.count == OTHER_FOLDER && sr_text_equal(word[CALL], "plan")) {
        return sr_in_build_plan(session, word[BUILD], SR_BEFORE_BUILDING, &invocation->out);
    }
    if (words.count == OTHER_FOLDER && sr_text_equal(word[CALL], "plan-for-link")) {
        return sr_in_build_plan(session, word[BUILD], SR_WHILE_BUILDING, &invocation->out);
    }
    if (words.count == OTHER_FOLDER && sr_text_equal(word[CALL], "sources")) {
        sr_in_build_evidence(session, word[BUILD], NULL, NULL, &invocation->out);
        return true;
    }
    if (words.count == TARGET + 1 && sr_text_equal(word[CALL], "link")) {
        sr_in_build_evidence(session, word[BUILD], word[CONFIGURATION], word[TARGET], &invocation->out);
        return true;
    }
    if (words.count == FIRST_OPTION && sr_text_equal(word[CALL], "watch")) {
        return sr_in_build_watch(session, word[BUILD], word[OTHER_FOLDER]);
    }
    if (words.count == FIRST_OPTION && sr_text_equal(word[CALL], "external")) {
        return sr_in_build_external(session, word[BUILD], word[OTHER_FOLDER]);
    }
    if (words.count >= FIRST_OPTION && sr_text_equal(word[CALL], "start")) {
        sr_strings options = {.items = word + FIRST_OPTION, .count = words.count - FIRST_OPTION};
        return read_options(invocation, options) &&
               sr_in_build_start(session, word[BUILD], word[OTHER_FOLDER], &invocation->request);
    }
    return sr_fail(session->diagnostics, "'" SR_CLI_IN_BUILD "' is only for builds that `apply` has set up");
}

sr_exit_status sr_cli_in_build(sr_invocation *invocation, sr_strings words) {
    invocation->out_comes_last = true;
    if (!run_call(invocation, words)) {
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}
