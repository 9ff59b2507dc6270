#include "runtime/golden/case_input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/golden/case_files.h"

static bool has_file(sr_arena *arena, const char *folder, const char *name) {
    return sr_file_exists(sr_path_join(arena, folder, name));
}

bool sr_case_input_is_case(sr_arena *arena, const char *path) {
    if (has_file(arena, path, "CMakeCache.txt")) {
        return false;
    }
    if (has_file(arena, path, SR_CASE_GOLDEN_FILE) || has_file(arena, path, SR_CASE_CHECKS_FILE)) {
        return true;
    }
    return has_file(arena, path, SR_CASE_MODEL_FILE) && !has_file(arena, path, SR_CASE_PROJECT_FILE);
}

/* Returns a request like `shared` that can be added to without changing that. */
static sr_request copy_request(sr_arena *arena, const sr_request *shared) {
    sr_request copy = *shared;
    memset(&copy.rules, 0, sizeof copy.rules);
    SR_EACH(rules, shared->rules) {
        SR_PUSH(arena, copy.rules, *rules);
    }
    copy.plan.definitions = (sr_map){0};
    SR_EACH(definition, shared->plan.definitions.entries) {
        sr_map_set(arena, &copy.plan.definitions, definition->key, definition->value);
    }
    copy.plan.targets = (sr_strings){0};
    sr_strings_append(arena, &copy.plan.targets, shared->plan.targets);
    return copy;
}

static bool read_options_file(const char *folder, sr_case_options_reader *read_options, sr_request *request,
                              sr_diagnostics *diagnostics) {
    const char *path = sr_path_join(diagnostics->arena, folder, SR_CASE_OPTIONS_FILE);
    sr_strings words = {0};
    if (!sr_case_file_read_words(path, &words, diagnostics)) {
        return false;
    }
    if (!read_options(words, folder, request, diagnostics)) {
        return sr_fail(diagnostics,
                       "'%s' may hold --rules, -e, --skip, Score-P's options, --no-std, -D, --target, "
                       "--config and --scorep",
                       path);
    }
    return true;
}

bool sr_case_input_adjust_request(const char *folder, sr_case_options_reader *read_options,
                                  sr_request *request, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings shared_candidates = request->scorep;
    *request = copy_request(arena, request);
    request->ignores_machine_rules = true;
    request->plan.ignores_environment = true;
    request->scorep = (sr_strings){0};
    if (sr_layers_expand(folder, diagnostics).count > 0) {
        SR_PUSH(arena, request->rules, (sr_extra_rules){.argument = folder});
    }
    if (!read_options_file(folder, read_options, request, diagnostics)) {
        return false;
    }
    if (request->scorep.count == 0) {
        sr_strings_append(arena, &request->scorep, shared_candidates);
    }
    if (request->scorep.count == 0) {
        SR_PUSH(arena, request->scorep, "none");
    }
    return true;
}

static void show_progress(const sr_session *session, const char *activity) {
    if (session->progress) {
        session->progress(activity);
    }
}

/* Configures the case's CMake project in a temporary folder. Returns the build tree, or NULL on an error. */
static const char *configure_project(sr_session *session, const char *folder) {
    sr_arena *arena = session->arena;
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) {
        parent = "/tmp";
    }
    char *template = sr_text_copy(arena, sr_path_join(arena, parent, "scorep-rules-XXXXXX"));
    session->temporary_folder = mkdtemp(template);
    if (!session->temporary_folder) {
        sr_fail(session->diagnostics, "cannot make a temporary folder: %s", strerror(errno));
        return NULL;
    }
    const char *build = sr_path_join(arena, session->temporary_folder, "build");
    show_progress(session, sr_text_format(arena, "Running CMake for %s", folder));
    bool created = sr_tree_create(folder, build, (sr_strings){0}, session->diagnostics);
    show_progress(session, NULL);
    if (!created) {
        return NULL;
    }
    return build;
}

const char *sr_case_input_prepare(sr_session *session, const char *folder) {
    bool has_model = has_file(session->arena, folder, SR_CASE_MODEL_FILE);
    if (has_model == has_file(session->arena, folder, SR_CASE_PROJECT_FILE)) {
        sr_fail(session->diagnostics, "a case has one input: either model.json or CMakeLists.txt");
        return NULL;
    }
    if (has_model) {
        return sr_path_join(session->arena, folder, SR_CASE_MODEL_FILE);
    }
    return configure_project(session, folder);
}
