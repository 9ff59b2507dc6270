/* `test` runs the golden cases in some folders. */
#include "runtime/cli/command.h"
#include "runtime/golden/suite.h"

static const sr_cli_option update_option = {
    .name = "update",
    .help = "write each expected.txt that differs or is missing",
};
static const sr_cli_option coverage_option = {
    .name = "coverage",
    .help = "name your rules that never fired",
};
static const sr_cli_option coverage_all_option = {
    .name = "coverage-all",
    .help = "the same, with the shipped rules",
};
static const sr_cli_option strict_option = {
    .name = "strict",
    .help = "fail if coverage names a rule",
};
static const sr_cli_option junit_option = {
    .name = "junit",
    .value_name = "FILE",
    .help = "write a JUnit XML report",
};

/* Replaces each --rules that names a pipe by an -e with the pipe's text. Every case reads the rules again,
   and a pipe would give its text only to the first. Returns false if a pipe cannot be read. */
static bool read_piped_rules(sr_request *request, sr_diagnostics *diagnostics) {
    SR_EACH(rules, request->rules) {
        if (rules->is_text || !sr_file_is_special(rules->argument)) {
            continue;
        }
        const sr_source *source = sr_source_read(diagnostics->arena, rules->argument, SR_FILE_NAMED,
                                                 SR_MAX_RULES_BYTES, diagnostics);
        if (!source) {
            return false;
        }
        *rules = (sr_extra_rules){.is_text = true, .argument = source->text};
    }
    return true;
}

/* Returns whether the rules that all cases share compile. This reports an error in them once, where otherwise
   every case would fail with it. Their warnings are left to the cases. */
static bool check_shared_rules(sr_request request, sr_diagnostics *diagnostics) {
    request.ignores_machine_rules = true;
    sr_diagnostics messages = {.arena = diagnostics->arena};
    sr_session session = {.arena = diagnostics->arena, .diagnostics = &messages, .request = &request};
    sr_session_list_layers(&session);
    if (!sr_session_compile(&session)) {
        sr_diagnostics_add_all(diagnostics, &messages);
        return false;
    }
    return true;
}

static void run_cases(sr_buffer *out, sr_suite *suite) {
    SR_EACH(test, suite->cases) {
        sr_suite_run_case(suite, test);
        if (test->outcome == SR_CASE_FAILED) {
            sr_buffer_print(out, "FAIL %s\n%s\n", test->folder, test->failure);
        } else if (test->outcome == SR_CASE_UPDATED) {
            sr_buffer_print(out, "updated %s\n", test->folder);
        }
    }
}

static void write_coverage(sr_buffer *out, sr_strings unfired, size_t rule_count) {
    SR_EACH(rule, unfired) {
        sr_buffer_print(out, "never fired: %s\n", *rule);
    }
    sr_buffer_print(out, "%zu of %zu rule%s fired\n", rule_count - unfired.count, rule_count,
                    sr_text_plural(rule_count));
}

/* Writes the totals and the reports that the options ask for, and returns the status of the whole run. */
static sr_exit_status report_results(sr_invocation *invocation, const sr_suite *suite) {
    const sr_command_line *line = &invocation->line;
    bool strict = sr_cli_has(line, &strict_option);
    sr_strings unfired = sr_coverage_unfired(suite->arena, &suite->coverage);
    if (strict || sr_cli_has(line, &coverage_option) || sr_cli_has(line, &coverage_all_option)) {
        write_coverage(&invocation->out, unfired, suite->coverage.rules.entries.count);
    }
    sr_buffer_print(&invocation->out, "%zu passed, %zu failed\n", suite->cases.count - suite->failure_count,
                    suite->failure_count);
    invocation->out_comes_last = true;

    const char *junit_path = sr_cli_value(line, &junit_option);
    if (junit_path) {
        sr_buffer junit = {.arena = suite->arena};
        sr_suite_write_junit(&junit, suite);
        if (!sr_invocation_write_file(invocation, junit_path, &junit)) {
            return SR_UNUSABLE;
        }
    }
    if (suite->failure_count > 0 || (strict && unfired.count > 0)) {
        return SR_ANSWER_IS_NO;
    }
    return sr_invocation_status(invocation);
}

static sr_exit_status run_tests(sr_invocation *invocation) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_suite suite = {.arena = invocation->session.arena,
                      .diagnostics = diagnostics,
                      .request = &invocation->request,
                      .read_options = sr_request_options_read_case,
                      .progress = invocation->session.progress,
                      .update = sr_cli_has(&invocation->line, &update_option),
                      .coverage.includes_shipped = sr_cli_has(&invocation->line, &coverage_all_option)};
    SR_EACH(folder, invocation->line.operands) {
        if (!sr_suite_discover(&suite, *folder)) {
            return SR_UNUSABLE;
        }
    }
    if (!read_piped_rules(&invocation->request, diagnostics) ||
        !check_shared_rules(invocation->request, diagnostics)) {
        return SR_UNUSABLE;
    }
    run_cases(&invocation->out, &suite);
    return report_results(invocation, &suite);
}

const sr_cli_command sr_cli_test = {
    .name = "test",
    .summary = "Run golden tests",
    .operands = "DIR...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .own_options = {&update_option, &coverage_option, &coverage_all_option, &strict_option, &junit_option},
    .shared_options = SR_ACCEPTS_EVALUATION | SR_ACCEPTS_SCOREP,
    .run = run_tests,
};
