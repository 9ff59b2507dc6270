#include "runtime/applied/superbuild.h"

#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"

sr_strings sr_superbuild_related_trees(const sr_tree *tree, const sr_applied_request *request,
                                       const sr_build_rules *rules) {
    sr_strings trees = {0};
    SR_EACH(project, rules->external_projects) {
        SR_PUSH(tree->arena, trees, project->build_directory);
    }
    SR_EACH(related, request->related_trees) {
        if (!sr_text_equal(*related, tree->build_directory)) {
            SR_PUSH(tree->arena, trees, *related);
        }
    }
    return trees;
}

sr_applied_request sr_superbuild_hand_down(const sr_session *session, const sr_applied_request *request,
                                           const sr_build_rules *rules) {
    sr_arena *arena = session->arena;
    sr_applied_request handed = *request;
    handed.superbuild = session->tree->build_directory;
    handed.related_trees = sr_superbuild_related_trees(session->tree, request, rules);
    SR_PUSH(arena, handed.related_trees, handed.superbuild);
    handed.options.config = NULL; /* An external project may have other configurations, or none. */
    handed.options.saved_layers = (sr_saved_rules){0};
    SR_EACH(file, session->layers.files) {
        if (!sr_text_equal(file->kind, SR_COMMAND_LINE_LAYER) &&
            !sr_text_equal(file->kind, SR_OTHER_TREES_LAYER)) {
            SR_PUSH(arena, handed.options.saved_layers, *file);
        }
    }
    return handed;
}

/* Removes the stamp that says that the project is built. In a multi-config tree, each configuration has a
   folder for its own. */
static void make_build_due(sr_arena *arena, const sr_external_project *project) {
    const char *stamp = sr_text_format(arena, "%s-build", project->name);
    sr_strings folders = {0};
    sr_file_list(arena, project->stamp_directory, &folders);
    SR_PUSH(arena, folders, ".");
    SR_EACH(folder, folders) {
        unlink(sr_path_join(arena, sr_path_join(arena, project->stamp_directory, *folder), stamp));
    }
}

static bool has_plan_from(const sr_tree *top, const sr_external_project *project) {
    sr_applied_request request;
    sr_applied_request_read(top->arena, project->build_directory, SR_STORED_REQUEST, &request);
    return sr_text_equal(request.superbuild, top->build_directory);
}

sr_strings sr_superbuild_applied_projects(const sr_tree *tree) {
    sr_build_rules rules;
    sr_build_rules_read(tree, &rules);
    sr_strings names = {0};
    SR_EACH(project, rules.external_projects) {
        if (has_plan_from(tree, project)) {
            SR_PUSH(tree->arena, names, project->name);
        }
    }
    return names;
}

static sr_apply_result undo_project(sr_tree *top, const sr_external_project *project) {
    if (!has_plan_from(top, project)) {
        return SR_APPLY_DONE;
    }
    sr_tree *tree = sr_tree_open(top->arena, project->build_directory, top->diagnostics);
    if (!tree) {
        return SR_APPLY_FAILED;
    }
    tree->progress = top->progress;
    tree->environment = project->environment;
    sr_apply_result result = SR_APPLY_FAILED;
    if (sr_apply_repair(tree)) {
        result = sr_superbuild_undo(tree);
    }
    if (result == SR_APPLY_DONE) {
        result = sr_apply_undo(tree);
    }
    sr_tree_close(tree);
    return result;
}

sr_apply_result sr_superbuild_undo(sr_tree *tree) {
    sr_build_rules rules;
    sr_build_rules_read(tree, &rules);
    SR_EACH(project, rules.external_projects) {
        /* If the undoing stops halfway, this makes the next build apply the plan to these projects again. */
        sr_stamp_advance(sr_stored_path(tree->arena, tree->build_directory, SR_STORED_EXTERNAL_REQUEST));
        sr_apply_result result = undo_project(tree, project);
        if (result != SR_APPLY_DONE) {
            return result;
        }
        make_build_due(tree->arena, project);
    }
    return SR_APPLY_DONE;
}
