/* Running one golden case. It gets a session, an arena and messages of its own, so that no case can affect
   another, and memory does not grow with their number. */
#include "lang/domain/warning.h"
#include "lang/support/file.h"
#include "runtime/golden/case_files.h"
#include "runtime/golden/diff.h"
#include "runtime/golden/render.h"
#include "runtime/golden/suite.h"
#include "runtime/golden/verdict.h"
#include "runtime/report/messages.h"

typedef struct {
    sr_suite *suite;
    sr_case *test;
    sr_arena *arena;
    sr_session *session;
    sr_checks checks;
    bool wants_golden;       /* It has an expected.txt, or nothing else to be held against. */
    sr_diagnostics failures; /* Why the case fails, although it has an answer. */
    const char *difference;  /* How the answer differs from the golden, if that fails the case. */
} case_run;

static const char *path_in_case(const case_run *run, const char *name) {
    return sr_path_join(run->arena, run->test->folder, name);
}

/* Reads checks.txt if there is one. Reports and returns false if it is wrong. */
static bool read_checks(case_run *run) {
    sr_diagnostics *diagnostics = run->session->diagnostics;
    const char *path = path_in_case(run, SR_CASE_CHECKS_FILE);
    bool has_checks = sr_file_exists(path);
    run->wants_golden = !has_checks || sr_file_exists(path_in_case(run, SR_CASE_GOLDEN_FILE));
    if (!has_checks) {
        return true;
    }
    const sr_source *source =
        sr_source_read(run->arena, path, SR_FILE_FOUND, SR_MAX_CHECKS_BYTES, diagnostics);
    if (!source || !sr_checks_parse(source, &run->checks, diagnostics)) {
        return false;
    }
    if (run->checks.count == 0 && !run->wants_golden) {
        return sr_fail(diagnostics, "'%s' holds no check, so the case tests nothing", path);
    }
    return true;
}

/* Copies to the suite the messages that are no part of the answer, such as warnings about the rules files.
   They would otherwise go unseen. The case's sources are soon freed, so a message's place becomes part of
   it. */
static void pass_on_other_messages(case_run *run) {
    SR_EACH(diagnostic, run->session->diagnostics->list) {
        if (sr_case_answer_owns(diagnostic)) {
            continue;
        }
        const char *place = run->test->folder;
        if (diagnostic->span.source) {
            place = sr_span_place(run->arena, diagnostic->span);
        }
        const char *message =
            sr_text_format(run->suite->diagnostics->arena, "%s: %s", place, diagnostic->message);
        sr_diagnostics_add(
            run->suite->diagnostics,
            (sr_diagnostic){.severity = diagnostic->severity, .message = message, .name = diagnostic->name});
    }
}

/* What a model does not record counts as unset, so the case may pass although the real build gets another
   answer. This makes a failure of each warning about that. */
static void judge_model(case_run *run) {
    SR_EACH(diagnostic, run->session->diagnostics->list) {
        if (sr_text_equal(diagnostic->name, sr_warning_name(SR_WARN_NOT_RECORDED))) {
            sr_fail_at(&run->failures, diagnostic->span, "%s", diagnostic->message);
        }
    }
}

static bool expects_a_status(const case_run *run) {
    SR_EACH(check, run->checks) {
        if (check->topic == SR_CHECK_STATUS) {
            return true;
        }
    }
    return run->wants_golden;
}

/* Holds the checks against the answer. A plan with a conflict may well satisfy them all, so a case that says
   nothing of its status must have no errors. */
static void judge_checks(case_run *run, const sr_case_answer *answer) {
    sr_verdict_judge(run->checks, answer, &run->failures);
    if (answer->messages.errors == 0 || expects_a_status(run)) {
        return;
    }
    SR_EACH(message, answer->messages.list) {
        if (message->severity == SR_ERROR) {
            sr_diagnostics_add(&run->failures, *message);
        }
    }
    sr_diagnose(&run->failures, SR_NOTE, "if that is meant, add the line 'status 1' to %s",
                path_in_case(run, SR_CASE_CHECKS_FILE));
}

/* Reads the lines as if they came from a file, so that they equal the golden that they are saved as. */
static sr_strings as_if_saved(sr_arena *arena, sr_strings lines) {
    return sr_case_file_lines(arena, sr_strings_join(arena, lines, "\n"));
}

static const char *find_omitted_rules(const case_run *run) {
    const sr_case *test = run->test;
    return sr_omitted_rules_find(&run->suite->nearby_rules, run->session, test->folder, test->searched);
}

/* Returns whether an existing golden may be replaced. If not, it gives the case a failure that says why. */
static bool may_overwrite(case_run *run) {
    const char *empty = sr_omitted_rules_find_empty(run->session);
    if (empty) {
        return sr_fail(&run->failures,
                       "the golden is kept, since --rules names '%s', which holds no *.rules file", empty);
    }
    const char *omitted = find_omitted_rules(run);
    if (!omitted) {
        return true;
    }
    return sr_fail(&run->failures,
                   "the golden is kept, since it may have been made with '%s', which this case did not load\n"
                   "name the rules under test with --rules, or give '--rules /dev/null' if there are none",
                   omitted);
}

/* Compares the answer with the golden, or updates the golden. A case that fails for another reason is never
   updated. Returns false if the golden cannot be read or written. */
static bool compare_with_golden(case_run *run, const sr_case_answer *answer) {
    sr_arena *arena = run->arena;
    const char *path = path_in_case(run, SR_CASE_GOLDEN_FILE);
    const char *golden = sr_case_file_read(path, run->session->diagnostics);
    if (!golden) {
        return false;
    }
    sr_strings expected = sr_case_file_lines(arena, golden);
    sr_strings actual = as_if_saved(arena, sr_golden_render(answer));
    sr_strings as_released = as_if_saved(arena, sr_golden_render_without_shipped_variables(answer));
    const char *diff = sr_golden_diff(arena, expected, actual);
    if (!*diff || !*sr_golden_diff(arena, expected, as_released)) {
        return true;
    }
    bool is_new = !*golden;
    if (run->suite->update && run->failures.errors == 0 && (is_new || may_overwrite(run))) {
        run->test->outcome = SR_CASE_UPDATED;
        return sr_case_file_rewrite(path, golden, actual, run->session->diagnostics);
    }
    if (sr_file_exists(path)) {
        run->difference = sr_text_format(arena, "--- %s\n+++ actual\n%s", path, diff);
    } else if (!run->suite->update) {
        run->difference =
            sr_text_format(arena, "there is no expected.txt; --update would write this:\n%s", diff);
    }
    return true;
}

/* Evaluates the case and judges its answer. Returns false if errors kept it from getting that far. */
static bool evaluate_and_judge(case_run *run) {
    sr_session *session = run->session;
    const char *input = sr_case_input_prepare(session, run->test->folder);
    sr_case_answer answer;
    if (!input || !sr_session_open(session, input) ||
        !sr_case_answer_find(session, run->test->folder, &answer)) {
        return false;
    }
    pass_on_other_messages(run);
    if (run->suite->strict) {
        judge_model(run);
    }
    judge_checks(run, &answer);
    return !run->wants_golden || compare_with_golden(run, &answer);
}

static void suggest_omitted_rules(case_run *run) {
    const char *omitted = find_omitted_rules(run);
    if (omitted && !run->suite->update) {
        sr_diagnose(&run->failures, SR_NOTE, "this case did not load '%s'; is a --rules missing?", omitted);
    }
}

static void fail_case(case_run *run, const sr_diagnostics *messages) {
    sr_buffer failure = {.arena = run->arena};
    if (run->difference) {
        sr_buffer_add(&failure, run->difference);
    }
    sr_messages_write(&failure, messages, false);
    run->test->outcome = SR_CASE_FAILED;
    run->test->failure = sr_text_copy(run->suite->arena, sr_buffer_text(&failure));
    run->suite->failure_count++;
}

void sr_suite_run_case(sr_suite *suite, sr_case *test) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_request request = *suite->request;
    sr_session session = {
        .arena = &arena, .diagnostics = &diagnostics, .request = &request, .progress = suite->progress};
    case_run run = {
        .suite = suite, .test = test, .arena = &arena, .session = &session, .failures = {.arena = &arena}};
    if (suite->coverage) {
        session.observe = sr_coverage_record;
        session.observer = suite->coverage;
    }
    test->outcome = SR_CASE_PASSED;
    if (!sr_case_input_adjust_request(test->folder, suite->read_options, &request, &diagnostics) ||
        !read_checks(&run) || !evaluate_and_judge(&run)) {
        fail_case(&run, &diagnostics);
    } else if (run.difference || run.failures.errors > 0) {
        suggest_omitted_rules(&run);
        fail_case(&run, &run.failures);
    }
    sr_session_close(&session);
    sr_arena_free(&arena);
}
