/* From INPUT to views of its models, and from their evaluations to one answer. */
#include "runtime/session/session.h"

#include <string.h>
#include <strings.h>

#include "lang/compile/lint.h"
#include "lang/support/file.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/cmake/import/import.h"
#include "runtime/model/json/model_file.h"
#include "runtime/plan/result.h"

/* An applied plan remembers its preset. An empty name stands for none. */
static void choose_preset(sr_tree *tree, const char *given) {
    if (!given) {
        tree->preset = sr_apply_preset(tree);
        tree->preset_is_remembered = true;
    } else if (*given) {
        tree->preset = given;
    }
}

bool sr_session_locate(sr_session *session, const char *input) {
    if (session->tree) {
        return true;
    }
    const char *name = sr_path_name(input);
    bool in_tree =
        sr_file_exists(input) && (strcmp(name, "CMakeCache.txt") == 0 || strcmp(name, "CMakeLists.txt") == 0);
    if (!sr_file_exists(input)) {
        return sr_fail(session->diagnostics, "there is no build directory or model file '%s'", input);
    }
    if (sr_text_ends(input, ".rules") && !sr_file_is_directory(input)) {
        return sr_fail(session->diagnostics, "'%s' holds rules, not a build; give it with --rules", input);
    }
    if (!in_tree && !sr_file_is_directory(input)) {
        if (session->request->preset) {
            return sr_fail(session->diagnostics, "--preset is for a build directory, and '%s' is a file",
                           input);
        }
        return true;
    }
    session->tree = sr_tree_open(session->arena, in_tree ? sr_path_parent(session->arena, input) : input,
                                 session->diagnostics);
    if (session->tree) {
        session->tree->progress = session->progress;
        choose_preset(session->tree, session->request->preset);
    }
    return session->tree != NULL;
}

static bool read_model_file(sr_session *session, const char *path) {
    const sr_source *source =
        sr_source_read(session->arena, path, SR_FILE_NAMED, SR_MAX_MODEL_BYTES, session->diagnostics);
    if (!source) {
        return false;
    }
    return sr_model_read(source, &session->project, session->diagnostics);
}

bool sr_session_read(sr_session *session, const char *input) {
    bool located = sr_session_locate(session, input);
    sr_session_gather(session);
    if (!sr_session_compile(session) || !located) {
        return false;
    }
    if (!session->tree) {
        return read_model_file(session, input);
    }
    sr_import_request request = {sr_program_variables(session->arena, session->program),
                                 sr_program_target_globs(session->arena, session->program),
                                 sr_program_flag_globs(session->arena, session->program)};
    if (!sr_import_tree(session->tree, &request, &session->project)) {
        return false;
    }
    /* `apply` makes an error of this. */
    const char *difference = session->tree->last_trial.other_commands;
    if (difference && !session->request->plan.applying) {
        SR_EACH(model, session->project.models) {
            SR_PUSH(session->arena, model->warnings,
                    sr_text_format(session->arena,
                                   "%s\nthe tree keeps its commands, and this answer is for the new ones",
                                   difference));
        }
    }
    return true;
}

static const char *list_configurations(const sr_session *session) {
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

sr_project sr_session_choose(sr_session *session, const char *input) {
    const char *wanted = session->request->config;
    sr_project chosen = session->project;
    chosen.models = (__typeof__(chosen.models)){0};
    SR_EACH(model, session->project.models) {
        /* A model that was written by hand stands for any configuration, unless it names one. */
        if (wanted && !*model->config && !session->project.imported) {
            model->config = wanted;
        }
        if (!wanted || strcasecmp(wanted, model->config) == 0) {
            SR_PUSH(session->arena, chosen.models, *model);
            SR_EACH(warning, model->warnings) {
                sr_diagnose(session->diagnostics, SR_WARNING, "%s", *warning);
            }
        }
    }
    if (chosen.models.count == 0) {
        sr_fail(session->diagnostics, "'%s' has no configuration '%s'; it has %s", input, wanted,
                list_configurations(session));
    }
    return chosen;
}

static void check_spelling(const sr_session *session) {
    sr_strings set = sr_variable_all_names(session->arena, &session->project);
    SR_EACH(definition, session->request->plan.definitions.entries) {
        SR_PUSH(session->arena, set, definition->key);
    }
    sr_lint_spelling(session->compilation, set);
}

bool sr_session_open(sr_session *session, const char *input) {
    if (!sr_session_read(session, input)) {
        return false;
    }
    check_spelling(session);
    sr_project chosen = sr_session_choose(session, input);
    session->fired_rules = SR_NEW_ARRAY(session->arena, bool, session->program->rules.count);
    SR_EACH(model, chosen.models) {
        sr_model_view *view = sr_model_view_create(session->program, &session->project, model,
                                                   &session->request->plan, session->diagnostics);
        if (!view) {
            return false;
        }
        SR_PUSH(session->arena, session->views, view);
    }
    return session->views.count > 0;
}

sr_scorep_values sr_session_scorep(const sr_session *session) {
    const sr_installation *installation = session->installation;
    if (!installation) {
        return (sr_scorep_values){0};
    }
    return (sr_scorep_values){.version = installation->version, .prefix = installation->prefix};
}

sr_evaluation *sr_session_answer(sr_session *session) {
    sr_evaluation *first = session->evaluations.items[0];
    for (size_t i = 1; i < session->evaluations.count; i++) {
        if (!sr_result_is_same(first, session->evaluations.items[i])) {
            sr_fail(session->diagnostics,
                    "the answer depends on the configuration; choose among %s with --config",
                    list_configurations(session));
            return NULL;
        }
    }
    return first;
}

void sr_session_close(sr_session *session) {
    sr_tree_close(session->tree);
    sr_arena_free(&session->evaluated);
}
