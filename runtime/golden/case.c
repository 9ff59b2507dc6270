/* Running one case, in an arena of its own. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/golden/golden.h"
#include "runtime/report/messages.h"
#include "runtime/system/quote.h"

enum { MAX_CASE_FILE_BYTES = 64 << 20 };

typedef struct {
    sr_suite *suite;
    sr_case *test;
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const char *temporary; /* The folder of a CMake project's build tree, or NULL. */
} trial;

static const char *file_of(const trial *state, const char *name) {
    return sr_path_join(state->arena, state->test->folder, name);
}

/* The lines that count, as editors may have saved them: no comments, blank lines or spaces at the end. */
static sr_strings content_lines(sr_arena *arena, const char *text) {
    sr_strings lines = sr_text_split(arena, text, "\n");
    sr_strings kept = {0};
    SR_EACH(line, lines) {
        const char *start = *line + strspn(*line, " \t");
        size_t length = strlen(*line);
        while (length > 0 && isspace((unsigned char)(*line)[length - 1])) {
            length--;
        }
        if (length > 0 && *start != '#') {
            SR_PUSH(arena, kept, sr_text_slice(arena, *line, length));
        }
    }
    return kept;
}

static const sr_source *read_file(trial *state, const char *name) {
    return sr_source_read(state->arena, file_of(state, name), SR_FILE_FOUND, MAX_CASE_FILE_BYTES,
                          state->diagnostics);
}

static bool read_options(trial *state, sr_request *request) {
    if (!sr_file_exists(file_of(state, "options"))) {
        return true;
    }
    const sr_source *source = read_file(state, "options");
    sr_strings words = {0};
    const char *line =
        source
            ? sr_text_replace(state->arena,
                              sr_strings_join(state->arena, content_lines(state->arena, source->text), "\n"),
                              "\\\n", " ")
            : "";
    if (!sr_quote_split(state->arena, line, &words)) {
        return sr_fail(state->diagnostics, "a quote is left open in '%s'", file_of(state, "options"));
    }
    return source &&
           (state->suite->read_options(words, state->test->folder, request, state->diagnostics) ||
            sr_fail(state->diagnostics, "'%s' may hold --rules, -e, --no-std, -D, --target and --config",
                    file_of(state, "options")));
}

/* Lowest first: the command line's rules, which are under test; the case's files; its options. */
static bool make_request(trial *state, sr_request *request) {
    const sr_request *shared = state->suite->request;
    *request = (sr_request){.no_std = shared->no_std,
                            .isolated = true,
                            .config = shared->config,
                            .plan.ignores_environment = true};
    SR_PUSH(state->arena, request->scorep, "none");
    SR_EACH(rules, shared->rules) {
        SR_PUSH(state->arena, request->rules, *rules);
    }
    SR_EACH(definition, shared->plan.definitions.entries) {
        sr_map_set(state->arena, &request->plan.definitions, definition->key, definition->value);
    }
    sr_strings_append(state->arena, &request->plan.targets, shared->plan.targets);
    if (sr_layers_expand(state->test->folder, state->diagnostics).count > 0) {
        SR_PUSH(state->arena, request->rules, (sr_extra_rules){.argument = state->test->folder});
    }
    return read_options(state, request);
}

/* Returns the model file, or a freshly configured build tree, or NULL. */
static const char *prepare_input(trial *state) {
    bool has_model = sr_file_exists(file_of(state, "model.json"));
    if (has_model == sr_file_exists(file_of(state, "CMakeLists.txt"))) {
        sr_fail(state->diagnostics, "a case has one input: either model.json or CMakeLists.txt");
        return NULL;
    }
    if (has_model) {
        return file_of(state, "model.json");
    }
    const char *parent = getenv("TMPDIR");
    state->temporary =
        mkdtemp(sr_text_copy(state->arena, sr_path_join(state->arena, parent && *parent ? parent : "/tmp",
                                                        "scorep-rules-XXXXXX")));
    if (!state->temporary) {
        sr_fail(state->diagnostics, "cannot make a temporary folder: %s", strerror(errno));
        return NULL;
    }
    const char *build = sr_path_join(state->arena, state->temporary, "build");
    if (state->suite->progress) {
        state->suite->progress(sr_text_format(state->arena, "Running CMake for %s", state->test->folder));
    }
    bool created = sr_tree_create(state->test->folder, build, (sr_strings){0}, state->diagnostics);
    if (state->suite->progress) {
        state->suite->progress(NULL);
    }
    return created ? build : NULL;
}

static const sr_rules_file *file_holding(const sr_session *session, const sr_rule *rule) {
    const sr_rules_file *file = session->layers.files.items;
    while (file->source != rule->span.source) {
        file++;
    }
    return file;
}

/* One file may be reached by several paths, and texts of -e share their names. */
static void record_coverage(trial *state, const sr_session *session) {
    sr_suite *suite = state->suite;
    for (size_t i = 0; i < session->program->rules.count; i++) {
        const sr_rule *rule = &session->program->rules.items[i];
        const sr_rules_file *file = file_holding(session, rule);
        if (rule->shipped && !suite->covers_shipped) {
            continue;
        }
        const char *origin = file->real_path ? file->real_path
                             : file->shipped ? file->source->name
                                             : file->source->text;
        const char *key = sr_text_format(state->arena, "%u %s", rule->span.offset, origin);
        sr_rule_use *use = SR_MAP_OBTAIN(suite->arena, &suite->rules, key, sr_rule_use);
        use->description = use->description
                               ? use->description
                               : sr_text_copy(suite->arena, sr_rule_describe(state->arena, rule));
        use->fired |= session->fired_rules && session->fired_rules[i];
    }
}

/* Warnings about the rules themselves are no part of a golden, but must not go unseen. */
static void pass_on_warnings(trial *state) {
    sr_arena *arena = state->suite->arena;
    SR_EACH(diagnostic, state->diagnostics->list) {
        if (!diagnostic->summary) {
            const char *place =
                diagnostic->span.source ? sr_span_place(state->arena, diagnostic->span) : state->test->folder;
            sr_diagnostics_add(
                state->suite->diagnostics,
                (sr_diagnostic){.severity = diagnostic->severity,
                                .message = sr_text_format(arena, "%s: %s", place, diagnostic->message)});
        }
    }
}

/* Comments are the author's, so a new golden keeps them, at its top. */
static bool write_golden(trial *state, const sr_source *old, sr_strings lines) {
    sr_buffer text = {.arena = state->arena};
    sr_strings old_lines = sr_text_split(state->arena, old ? old->text : "", "\n");
    SR_EACH(line, old_lines) {
        if ((*line)[strspn(*line, " \t")] == '#') {
            sr_buffer_print(&text, "%s\n", *line);
        }
    }
    sr_buffer_print(&text, "%s\n", sr_strings_join(state->arena, lines, "\n"));
    const char *path = file_of(state, "expected.txt");
    state->test->outcome = SR_CASE_UPDATED;
    return sr_file_write(path, text.bytes, text.length) ||
           sr_fail(state->diagnostics, "cannot write '%s': %s", path, strerror(errno));
}

/* Returns false if the case could not be judged. */
static bool judge(trial *state, sr_strings rendered) {
    sr_arena *arena = state->arena;
    sr_strings actual = content_lines(arena, sr_strings_join(arena, rendered, "\n"));
    bool has_golden = sr_file_exists(file_of(state, "expected.txt"));
    const sr_source *golden = has_golden ? read_file(state, "expected.txt") : NULL;
    if (has_golden && !golden) {
        return false;
    }
    const char *diff = sr_golden_diff(arena, content_lines(arena, golden ? golden->text : ""), actual);
    if (*diff && state->suite->update) {
        return write_golden(state, golden, actual);
    }
    state->test->outcome = *diff ? SR_CASE_FAILED : SR_CASE_PASSED;
    const char *heading = has_golden
                              ? sr_text_format(arena, "--- %s\n+++ actual\n", file_of(state, "expected.txt"))
                              : "there is no expected.txt; --update would write this:\n";
    state->test->detail = *diff ? sr_text_format(state->suite->arena, "%s%s", heading, diff) : "";
    return true;
}

static bool run(trial *state, sr_session *session, sr_request *request) {
    const char *input = make_request(state, request) ? prepare_input(state) : NULL;
    const sr_evaluation *answer = input && sr_session_open(session, input) && sr_session_plan(session)
                                      ? sr_session_answer(session)
                                      : NULL;
    if (!answer) {
        return false;
    }
    record_coverage(state, session);
    pass_on_warnings(state);
    return judge(state, sr_golden_render(session, answer));
}

void sr_case_run(sr_suite *suite, sr_case *test) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    trial state = {suite, test, &arena, &diagnostics, NULL};
    sr_request request = {0};
    sr_session session = {
        .arena = &arena, .diagnostics = &diagnostics, .request = &request, .progress = suite->progress};
    test->detail = "";
    if (!run(&state, &session, &request)) {
        sr_buffer messages = {.arena = &arena};
        sr_messages_write(&messages, &diagnostics, false);
        test->outcome = SR_CASE_FAILED;
        test->detail = sr_text_copy(suite->arena, sr_buffer_text(&messages));
    }
    sr_session_close(&session);
    if (state.temporary) {
        sr_file_remove_tree(state.temporary);
    }
    sr_arena_free(&arena);
}
