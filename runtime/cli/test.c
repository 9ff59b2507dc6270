/* `test` runs the golden cases in some folders. */
#include "runtime/cli/command.h"
#include "runtime/golden/suite.h"
#include "runtime/report/messages.h"

static const sr_cli_option update_option = {
    .name = "update",
    .help = "write each expected.txt that differs or is missing",
};
static const sr_cli_option coverage_option = {
    .name = "coverage",
    .help = "name your rules that never fired or won, and their parts that never decided",
};
static const sr_cli_option coverage_all_option = {
    .name = "coverage-all",
    .help = "the same, with the shipped rules",
};
static const sr_cli_option strict_option = {
    .name = "strict",
    .help = "fail if a rule never fired, or a model lacks what the rules read",
};
static const sr_cli_option exhaustive_option = {
    .name = "exhaustive",
    .help = "as --strict, and fail if coverage names anything",
};
static const sr_cli_option junit_option = {
    .name = "junit",
    .value_name = "FILE",
    .help = "write a JUnit XML report",
};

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

static void write_gaps(sr_buffer *out, const char *label, sr_strings gaps) {
    SR_EACH(gap, gaps) {
        sr_buffer_print(out, "%s: %s\n", label, *gap);
    }
}

/* Writes what the cases have left out, and adds to `failure` as much of that as fails the run. */
static void report_coverage(sr_invocation *invocation, const sr_suite *suite, sr_buffer *failure) {
    sr_buffer *out = &invocation->out;
    sr_coverage_gaps gaps = sr_coverage_find_gaps(suite->coverage);
    sr_buffer rules = {.arena = suite->arena};
    sr_buffer finer = {.arena = suite->arena};
    write_gaps(&rules, "never fired", gaps.never_fired);
    write_gaps(&finer, "fired but never won", gaps.never_won);
    write_gaps(&finer, "never decided", gaps.never_decided);
    if (suite->strict) {
        sr_buffer_add(failure, sr_buffer_text(&rules));
    }
    if (sr_cli_has(&invocation->line, &exhaustive_option)) {
        sr_buffer_add(failure, sr_buffer_text(&finer));
    }
    sr_buffer_print(out, "%s%s%zu of %zu rule%s fired\n", sr_buffer_text(&rules), sr_buffer_text(&finer),
                    gaps.rule_count - gaps.never_fired.count, gaps.rule_count,
                    sr_text_plural(gaps.rule_count));
    if (gaps.part_count > 0) {
        sr_buffer_print(out, "%zu of %zu parts of conditions decided\n", gaps.deciding_part_count,
                        gaps.part_count);
    }
    if (gaps.rule_count == 0 && suite->cases.count > 0) {
        sr_diagnose(suite->diagnostics, SR_WARNING,
                    "coverage has no rule of yours to measure; name the rules under test with --rules");
    }
}

/* Finds and runs the cases, and writes their results. It adds to `failure` what coverage fails the run for.
 */
static sr_exit_status run_suite(sr_invocation *invocation, sr_suite *suite, sr_buffer *failure) {
    SR_EACH(folder, invocation->line.operands) {
        if (!sr_suite_discover(suite, *folder)) {
            return SR_UNUSABLE;
        }
    }
    if (!sr_request_options_read_pipes(&invocation->request, suite->diagnostics) ||
        !check_shared_rules(invocation->request, suite->diagnostics)) {
        return SR_UNUSABLE;
    }
    run_cases(&invocation->out, suite);
    if (suite->coverage) {
        report_coverage(invocation, suite, failure);
    }
    sr_buffer_print(&invocation->out, "%zu passed, %zu failed\n", suite->cases.count - suite->failure_count,
                    suite->failure_count);
    invocation->out_comes_last = true;
    if (failure->length > 0) {
        sr_fail(suite->diagnostics, "the cases do not cover the rules");
    }
    if (suite->failure_count > 0) {
        return SR_ANSWER_IS_NO;
    }
    return sr_invocation_status(invocation);
}

/* A CI server may look at the report alone. So the report shows a failure whenever the status does, and is
   written even if no case could be run, since an older one would otherwise stay in its place. */
static bool write_junit(sr_invocation *invocation, const sr_suite *suite, const char *path,
                        sr_buffer *failure) {
    if (suite->diagnostics->errors > 0) {
        sr_messages_write(failure, suite->diagnostics, false);
    }
    sr_buffer junit = {.arena = suite->arena};
    sr_suite_write_junit(&junit, suite, sr_buffer_text(failure));
    return sr_invocation_write_file(invocation, path, &junit);
}

static sr_exit_status run_tests(sr_invocation *invocation) {
    const sr_command_line *line = &invocation->line;
    sr_arena *arena = invocation->session.arena;
    sr_suite suite = {.arena = arena,
                      .diagnostics = invocation->session.diagnostics,
                      .request = &invocation->request,
                      .read_options = sr_request_options_read_case,
                      .progress = invocation->session.progress,
                      .update = sr_cli_has(line, &update_option),
                      .strict = sr_cli_has(line, &strict_option) || sr_cli_has(line, &exhaustive_option),
                      .nearby_rules.arena = arena};
    sr_coverage coverage = {.arena = arena, .includes_shipped = sr_cli_has(line, &coverage_all_option)};
    if (suite.strict || coverage.includes_shipped || sr_cli_has(line, &coverage_option)) {
        suite.coverage = &coverage;
    }
    sr_buffer failure = {.arena = arena};
    sr_exit_status status = run_suite(invocation, &suite, &failure);
    if (status == SR_UNUSABLE) {
        suite.cases.count = 0;
    }
    const char *junit_path = sr_cli_value(line, &junit_option);
    if (junit_path && !write_junit(invocation, &suite, junit_path, &failure)) {
        return SR_UNUSABLE;
    }
    return status;
}

const sr_cli_command sr_cli_test = {
    .name = "test",
    .summary = "Run golden tests",
    .operands = "DIR...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .own_options = {&update_option, &coverage_option, &coverage_all_option, &strict_option,
                    &exhaustive_option, &junit_option},
    .shared_options = SR_ACCEPTS_EVALUATION | SR_ACCEPTS_SCOREP,
    .run = run_tests,
};
