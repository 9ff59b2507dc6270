#include "runtime/applied/next_build.h"

#include "lang/support/file.h"
#include "runtime/applied/changes.h"
#include "runtime/applied/plan_table.h"
#include "runtime/stored/plan.h"

static bool any_exists(const sr_session *session, sr_strings paths) {
    SR_EACH(path, paths) {
        if (sr_file_exists(sr_path_join(session->arena, session->tree->build_directory, *path))) {
            return true;
        }
    }
    return false;
}

/* Whether the step has made something that this build will not make again. */
static bool has_output(const sr_session *session, sr_step_key key) {
    const sr_plan_request *request = &session->request->plan;
    SR_EACH(view, session->views) {
        const sr_model *model = (*view)->model;
        if (!sr_text_equal(sr_plan_table_configuration(session->tree, model), key.configuration)) {
            continue;
        }
        SR_EACH(target, model->targets) {
            if (!sr_target_is_built(target) || !sr_text_equal(target->name, key.target)) {
                continue;
            }
            if (!sr_text_equal(key.kind, SR_STEP_KIND_LINK)) {
                return any_exists(session, target->files.objects);
            }
            bool is_about_to_run = sr_text_equal(key.target, request->linked_target) &&
                                   sr_text_equal(key.configuration, request->linked_configuration);
            return !is_about_to_run && any_exists(session, target->artifacts);
        }
    }
    return false;
}

static bool has_changed(sr_arena *arena, sr_table old, sr_table plan, sr_step_key key, sr_map *file_hashes) {
    sr_stored_step before;
    sr_stored_step after;
    return sr_stored_step_find(arena, old, key, &before) && sr_stored_step_find(arena, plan, key, &after) &&
           !sr_text_equal(sr_stored_step_identity(arena, &before, file_hashes),
                          sr_stored_step_identity(arena, &after, file_hashes));
}

void sr_next_build_warn(const sr_session *session, sr_table old, sr_table plan) {
    sr_arena *arena = session->arena;
    sr_strings keys = sr_table_differing_keys(arena, old, plan, SR_PLAN_KEY_STEPS);
    sr_map file_hashes = {0};
    sr_strings outdated = {0};
    SR_EACH(text, keys) {
        sr_step_key key = sr_step_key_parse(arena, *text);
        if (has_changed(arena, old, plan, key, &file_hashes) && has_output(session, key)) {
            SR_PUSH(arena, outdated, *text);
        }
    }
    const char *changes = sr_changes_describe_steps(arena, old, plan, outdated);
    if (changes) {
        sr_diagnose(
            session->diagnostics, SR_WARNING,
            "the built code has changed the plan for %s\nbuild again before you run it; the next build "
            "redoes those steps",
            changes);
    }
}
