/* Running one golden case. It gets a session, an arena and messages of its own, so that no case can affect
   another, and memory does not grow with their number. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/golden/case_files.h"
#include "runtime/golden/diff.h"
#include "runtime/golden/render.h"
#include "runtime/golden/suite.h"
#include "runtime/report/messages.h"

typedef struct {
    sr_suite *suite;
    sr_case *test;
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const char *temporary_folder; /* It holds the build tree of a CMake project, and is otherwise NULL. */
} case_run;

static const char *path_in_case(const case_run *run, const char *name) {
    return sr_path_join(run->arena, run->test->folder, name);
}

static bool read_options_file(case_run *run, sr_request *request) {
    const char *path = path_in_case(run, SR_CASE_OPTIONS_FILE);
    sr_strings words = {0};
    if (!sr_case_file_read_words(path, &words, run->diagnostics)) {
        return false;
    }
    if (!run->suite->read_options(words, run->test->folder, request, run->diagnostics)) {
        return sr_fail(
            run->diagnostics,
            "'%s' may hold --rules, -e, --skip, Score-P's options, --no-std, -D, --target and --config",
            path);
    }
    return true;
}

/* Fills in a request that depends on nothing of this machine. Its lowest layers are the rules under test,
   from the command line. Above them come the case's own rules files, and then those of its options. */
static bool make_request(case_run *run, sr_request *request) {
    sr_arena *arena = run->arena;
    const sr_request *shared = run->suite->request;
    *request = (sr_request){.no_std = shared->no_std,
                            .ignores_machine_rules = true,
                            .config = shared->config,
                            .plan.ignores_environment = true};
    SR_PUSH(arena, request->scorep, "none");
    SR_EACH(rules, shared->rules) {
        SR_PUSH(arena, request->rules, *rules);
    }
    SR_EACH(definition, shared->plan.definitions.entries) {
        sr_map_set(arena, &request->plan.definitions, definition->key, definition->value);
    }
    sr_strings_append(arena, &request->plan.targets, shared->plan.targets);
    if (sr_layers_expand(run->test->folder, run->diagnostics).count > 0) {
        SR_PUSH(arena, request->rules, (sr_extra_rules){.argument = run->test->folder});
    }
    return read_options_file(run, request);
}

static void show_progress(const case_run *run, const char *activity) {
    if (run->suite->progress) {
        run->suite->progress(activity);
    }
}

/* Configures the case's CMake project in a temporary folder. Returns the build tree, or NULL on an error. */
static const char *configure_project(case_run *run) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) {
        parent = "/tmp";
    }
    char *template = sr_text_copy(run->arena, sr_path_join(run->arena, parent, "scorep-rules-XXXXXX"));
    run->temporary_folder = mkdtemp(template);
    if (!run->temporary_folder) {
        sr_fail(run->diagnostics, "cannot make a temporary folder: %s", strerror(errno));
        return NULL;
    }
    const char *build = sr_path_join(run->arena, run->temporary_folder, "build");
    show_progress(run, sr_text_format(run->arena, "Running CMake for %s", run->test->folder));
    bool created = sr_tree_create(run->test->folder, build, (sr_strings){0}, run->diagnostics);
    show_progress(run, NULL);
    if (!created) {
        return NULL;
    }
    return build;
}

/* Returns the case's model file, or a newly configured build tree of its project, or NULL on an error. */
static const char *prepare_input(case_run *run) {
    const char *model = path_in_case(run, SR_CASE_MODEL_FILE);
    bool has_model = sr_file_exists(model);
    bool has_project = sr_file_exists(path_in_case(run, SR_CASE_PROJECT_FILE));
    if (has_model == has_project) {
        sr_fail(run->diagnostics, "a case has one input: either model.json or CMakeLists.txt");
        return NULL;
    }
    if (has_model) {
        return model;
    }
    return configure_project(run);
}

/* Copies to the suite the messages that are no part of a golden, such as warnings about the rules files. They
   would otherwise go unseen. The case's sources are soon freed, so a message's place becomes part of it. */
static void pass_on_other_messages(case_run *run) {
    SR_EACH(diagnostic, run->diagnostics->list) {
        if (diagnostic->summary) {
            continue;
        }
        const char *place = run->test->folder;
        if (diagnostic->span.source) {
            place = sr_span_place(run->arena, diagnostic->span);
        }
        sr_diagnose(run->suite->diagnostics, diagnostic->severity, "%s: %s", place, diagnostic->message);
    }
}

static void fail_case(case_run *run, const char *failure) {
    run->test->outcome = SR_CASE_FAILED;
    run->test->failure = sr_text_copy(run->suite->arena, failure);
    run->suite->failure_count++;
}

/* Compares the result with the golden, or updates the golden, and sets the case's outcome. Returns false if
   the golden cannot be read or written. */
static bool compare_with_golden(case_run *run, sr_strings result) {
    sr_arena *arena = run->arena;
    const char *path = path_in_case(run, SR_CASE_GOLDEN_FILE);
    const char *golden = sr_case_file_read(path, run->diagnostics);
    if (!golden) {
        return false;
    }
    /* The result is read as if it came from a file, so that it equals the golden that it is saved as. */
    sr_strings actual = sr_case_file_lines(arena, sr_strings_join(arena, result, "\n"));
    const char *diff = sr_golden_diff(arena, sr_case_file_lines(arena, golden), actual);
    if (!*diff) {
        run->test->outcome = SR_CASE_PASSED;
    } else if (run->suite->update) {
        run->test->outcome = SR_CASE_UPDATED;
        return sr_case_file_rewrite(path, golden, actual, run->diagnostics);
    } else if (sr_file_exists(path)) {
        fail_case(run, sr_text_format(arena, "--- %s\n+++ actual\n%s", path, diff));
    } else {
        fail_case(run,
                  sr_text_format(arena, "there is no expected.txt; --update would write this:\n%s", diff));
    }
    return true;
}

/* Evaluates the case and sets its outcome. Returns false if errors kept it from getting that far. */
static bool evaluate_and_compare(case_run *run, sr_session *session) {
    const char *input = prepare_input(run);
    if (!input || !sr_session_open(session, input) || !sr_session_plan(session)) {
        return false;
    }
    const sr_evaluation *answer = sr_session_answer(session);
    if (!answer) {
        return false;
    }
    sr_coverage_record(run->suite->arena, &run->suite->coverage, session);
    pass_on_other_messages(run);
    return compare_with_golden(run, sr_golden_render(session, answer));
}

void sr_suite_run_case(sr_suite *suite, sr_case *test) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    case_run run = {.suite = suite, .test = test, .arena = &arena, .diagnostics = &diagnostics};
    sr_request request = {0};
    sr_session session = {
        .arena = &arena, .diagnostics = &diagnostics, .request = &request, .progress = suite->progress};
    if (!make_request(&run, &request) || !evaluate_and_compare(&run, &session)) {
        sr_buffer messages = {.arena = &arena};
        sr_messages_write(&messages, &diagnostics, false);
        fail_case(&run, sr_buffer_text(&messages));
    }
    sr_session_close(&session);
    if (run.temporary_folder) {
        sr_file_remove_tree(run.temporary_folder);
    }
    sr_arena_free(&arena);
}
