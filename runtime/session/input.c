/* Reading a session's input, which is a build tree or a model file. */
#include <string.h>
#include <strings.h>

#include "lang/support/file.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/cmake/import/import.h"
#include "runtime/model/json/model_file.h"
#include "runtime/session/session.h"

/* Opens the tree in a folder. Without --preset, it gets the preset that an applied plan remembers. An empty
   --preset stands for none. */
static bool open_tree(sr_session *session, const char *folder) {
    sr_tree *tree = sr_tree_open(session->arena, folder, session->diagnostics);
    if (!tree) {
        return false;
    }
    tree->progress = session->progress;
    const char *preset = session->request->preset;
    if (!preset) {
        tree->preset = sr_apply_preset(tree);
        tree->preset_is_remembered = true;
    } else if (*preset) {
        tree->preset = preset;
    }
    session->tree = tree;
    return true;
}

bool sr_session_locate(sr_session *session, const char *input) {
    if (session->tree) {
        return true;
    }
    if (!sr_file_exists(input)) {
        return sr_fail(session->diagnostics, "there is no build directory or model file '%s'", input);
    }
    /* A user who names one of CMake's own files means the folder that holds it. */
    const char *name = sr_path_name(input);
    if (strcmp(name, "CMakeCache.txt") == 0 || strcmp(name, "CMakeLists.txt") == 0) {
        return open_tree(session, sr_path_parent(session->arena, input));
    }
    if (sr_file_is_directory(input)) {
        return open_tree(session, input);
    }
    if (sr_text_ends(input, ".rules")) {
        return sr_fail(session->diagnostics, "'%s' holds rules, not a build; give it with --rules", input);
    }
    if (session->request->preset) {
        return sr_fail(session->diagnostics, "--preset is for a build directory, and '%s' is a file", input);
    }
    return true;
}

static bool read_model_file(sr_session *session, const char *path) {
    const sr_source *source =
        sr_source_read(session->arena, path, SR_FILE_NAMED, SR_MAX_MODEL_BYTES, session->diagnostics);
    if (!source) {
        return false;
    }
    session->model_file = source;
    return sr_model_read(source, &session->project, session->diagnostics);
}

/* If CMake would now build with other commands than the tree has, gives every model a warning about that.
   `apply` needs no warning, because it refuses such a tree. */
static void warn_of_changed_commands(sr_session *session) {
    const char *difference = session->tree->last_trial.other_commands;
    if (!difference || session->request->plan.applying) {
        return;
    }
    const char *warning = sr_text_format(
        session->arena, "%s\nthe tree keeps its commands, and this answer is for the new ones", difference);
    SR_EACH(model, session->project.models) {
        SR_PUSH(session->arena, model->warnings, warning);
    }
}

sr_import_request sr_session_import_request(const sr_session *session) {
    return (sr_import_request){sr_program_variables(session->arena, session->program),
                               sr_program_target_globs(session->arena, session->program),
                               sr_program_flag_globs(session->arena, session->program)};
}

static bool import_tree(sr_session *session) {
    sr_import_request request = sr_session_import_request(session);
    if (!sr_import_tree(session->tree, &request, &session->project)) {
        return false;
    }
    session->project.records_external =
        sr_program_find_reading(session->program, SR_BUILTIN_TARGET_EXTERNAL) != NULL;
    warn_of_changed_commands(session);
    return true;
}

bool sr_session_read(sr_session *session, const char *input) {
    /* The rules are compiled even if the input is wrong, so that one run reports the errors of both. */
    bool located = sr_session_locate(session, input);
    if (!session->program) {
        sr_session_list_layers(session);
        sr_session_compile(session);
    }
    if (!located || !session->program) {
        return false;
    }
    if (session->project.models.count > 0) {
        return true;
    }
    if (session->tree) {
        return import_tree(session);
    }
    return read_model_file(session, input);
}

const char *sr_session_list_configurations(const sr_session *session) {
    sr_strings names = {0};
    SR_EACH(model, session->project.models) {
        if (*model->config) {
            SR_PUSH(session->arena, names, model->config);
        } else {
            SR_PUSH(session->arena, names, "no build type");
        }
    }
    return sr_strings_join(session->arena, names, ", ");
}

sr_project sr_session_select_models(sr_session *session, const char *input) {
    const char *wanted = session->request->config;
    sr_project selected = session->project;
    memset(&selected.models, 0, sizeof selected.models);
    SR_EACH(model, session->project.models) {
        /* A model that was written by hand stands for any configuration, unless it names one. */
        if (wanted && !*model->config && !session->project.imported) {
            model->config = wanted;
        }
        if (wanted && strcasecmp(wanted, model->config) != 0) {
            continue;
        }
        SR_PUSH(session->arena, selected.models, *model);
        SR_EACH(warning, model->warnings) {
            sr_diagnose(session->diagnostics, SR_WARNING, "%s", *warning);
        }
    }
    if (selected.models.count == 0) {
        sr_fail(session->diagnostics, "'%s' has no configuration '%s'; it has %s", input, wanted,
                sr_session_list_configurations(session));
    }
    return selected;
}
