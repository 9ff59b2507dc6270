/* Preparing a session's models for evaluation, and reading the answer from their evaluations. */
#include "runtime/session/session.h"

#include "lang/compile/lint.h"
#include "runtime/plan/result.h"
#include "runtime/session/short_forms.h"

/* Warns of slips in the rules, among them names that nearly match one of the project's. */
static void lint_rules(const sr_session *session) {
    sr_project_names names = {.variables = sr_variable_all_names(session->arena, &session->project)};
    names.defined = sr_map_keys(session->arena, &session->request->plan.definitions);
    sr_strings_append(session->arena, &names.variables, names.defined);
    if (!session->project.imported) {
        names.written_model = session->model_file;
    }
    SR_EACH(model, session->project.models) {
        SR_EACH(target, model->targets) {
            SR_PUSH(session->arena, names.targets, target->name);
            SR_PUSH(session->arena, names.folders, target->directory);
            SR_EACH(step, target->compiles) {
                sr_strings_append(session->arena, &names.sources, step->sources);
            }
        }
    }
    if (session->project.files) {
        names.source_directory = session->project.files->source_directory;
    }
    sr_lint(session->compilation, names);
}

bool sr_session_open(sr_session *session, const char *input) {
    if (!sr_session_read(session, input)) {
        return false;
    }
    lint_rules(session);
    sr_project selected = sr_session_select_models(session, input);
    SR_EACH(model, selected.models) {
        sr_model_view *view = sr_model_view_create(session->program, &session->project, model,
                                                   &session->request->plan, session->diagnostics);
        if (!view) {
            return false;
        }
        SR_PUSH(session->arena, session->views, view);
    }
    if (session->views.count == 0) {
        return false;
    }
    sr_short_forms_warn_of_unmatched(session);
    return true;
}

sr_evaluation *sr_session_answer(sr_session *session) {
    sr_evaluation *first = session->evaluations.items[0];
    for (size_t i = 1; i < session->evaluations.count; i++) {
        if (!sr_result_is_same(first, session->evaluations.items[i])) {
            sr_fail(session->diagnostics,
                    "the answer depends on the configuration; choose among %s with --config",
                    sr_session_list_configurations(session));
            return NULL;
        }
    }
    return first;
}

sr_scorep_values sr_session_scorep(const sr_session *session) {
    const sr_installation *installation = session->installation;
    if (!installation) {
        return (sr_scorep_values){0};
    }
    return (sr_scorep_values){
        .version = installation->version, .prefix = installation->prefix, .module = installation->module};
}

void sr_session_close(sr_session *session) {
    sr_tree_close(session->tree);
    if (session->temporary_folder) {
        sr_file_remove_tree(session->temporary_folder);
    }
    sr_arena_free(&session->evaluation_arena);
}
