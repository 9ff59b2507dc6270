#include "runtime/cli/commands.h"
#include "runtime/golden/golden.h"

static bool read_case_options(sr_strings words, const char *folder, sr_request *request,
                              sr_diagnostics *diagnostics) {
    sr_options options = {.request = *request};
    if (!sr_options_parse(words, SR_ACCEPTS_RULES | SR_ACCEPTS_MODEL | SR_ACCEPTS_CONFIG, folder, &options,
                          diagnostics)) {
        return false;
    }
    *request = options.request;
    return options.operands.count == 0 ||
           sr_fail(diagnostics, "an options file holds only options, and '%s' is none",
                   options.operands.items[0]);
}

/* Every case reads the rules under test again, but a pipe gives its text only once. So it becomes an -e. */
static bool read_piped_rules(sr_session *session) {
    SR_EACH(rules, session->request->rules) {
        if (!rules->is_text && sr_file_is_special(rules->argument)) {
            const sr_source *source = sr_source_read(session->arena, rules->argument, SR_FILE_NAMED,
                                                     SR_MAX_RULES_BYTES, session->diagnostics);
            if (!source) {
                return false;
            }
            *rules = (sr_extra_rules){.argument = source->text, .is_text = true};
        }
    }
    return true;
}

/* A slip in the rules under test is said once, not by every case. */
static bool shared_rules_compile(sr_call *call) {
    sr_request request = call->options->request;
    sr_diagnostics diagnostics = {.arena = call->session.arena};
    sr_session session = {.arena = call->session.arena, .diagnostics = &diagnostics, .request = &request};
    request.isolated = true;
    sr_session_gather(&session);
    bool compiled = sr_session_compile(&session);
    if (!compiled) {
        sr_diagnostics_add_all(call->session.diagnostics, &diagnostics);
    }
    return compiled;
}

static void run_cases(sr_call *call, sr_suite *suite) {
    SR_EACH(test, suite->cases) {
        sr_case_run(suite, test);
        if (test->outcome == SR_CASE_FAILED) {
            sr_buffer_print(&call->out, "FAIL %s\n%s\n", test->folder, test->detail);
        } else if (test->outcome == SR_CASE_UPDATED) {
            sr_buffer_print(&call->out, "updated %s\n", test->folder);
        }
    }
}

/* Returns whether every rule fired. */
static bool report_coverage(sr_call *call, const sr_suite *suite) {
    sr_strings unfired = sr_suite_unfired(suite);
    SR_EACH(rule, unfired) {
        sr_buffer_print(&call->out, "never fired: %s\n", *rule);
    }
    size_t total = suite->rules.entries.count;
    sr_buffer_print(&call->out, "%zu of %zu rule%s fired\n", total - unfired.count, total,
                    sr_text_plural(total));
    return unfired.count == 0;
}

sr_status sr_command_test(sr_call *call) {
    const sr_options *options = call->options;
    sr_session *session = &call->session;
    sr_suite suite = {.arena = session->arena,
                      .diagnostics = session->diagnostics,
                      .request = &options->request,
                      .read_options = read_case_options,
                      .progress = session->progress,
                      .update = options->update,
                      .covers_shipped = options->coverage_all};
    SR_EACH(folder, options->operands) {
        size_t cases = suite.cases.count;
        size_t folders = suite.folders.entries.count;
        if (!sr_suite_find(&suite, *folder)) {
            return SR_UNUSABLE;
        }
        if (suite.cases.count == cases && suite.folders.entries.count > folders) {
            sr_fail(session->diagnostics,
                    "there is no case in '%s'; a case is a folder with a model.json or a CMakeLists.txt",
                    *folder);
        }
    }
    if (!read_piped_rules(session) || !shared_rules_compile(call)) {
        return SR_UNUSABLE;
    }
    run_cases(call, &suite);
    bool covered =
        !(options->coverage || options->coverage_all || options->strict) || report_coverage(call, &suite);
    size_t failures = sr_suite_failures(&suite);
    sr_buffer_print(&call->out, "%zu passed, %zu failed\n", suite.cases.count - failures, failures);
    call->out_comes_last = true;
    sr_buffer report = {.arena = session->arena};
    sr_suite_junit(&report, &suite);
    if (options->junit && !sr_call_save(call, options->junit, &report)) {
        return SR_UNUSABLE;
    }
    return failures > 0 || (options->strict && !covered) ? SR_ANSWER_IS_NO : sr_call_verdict(call);
}
