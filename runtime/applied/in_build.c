#include "runtime/applied/in_build.h"

#include "lang/support/file.h"
#include "runtime/applied/apply.h"
#include "runtime/applied/changes.h"
#include "runtime/applied/next_build.h"
#include "runtime/applied/options.h"
#include "runtime/applied/surroundings.h"
#include "runtime/applied/work_out.h"
#include "runtime/cmake/apply/files.h"
#include "runtime/cmake/probe/lasting.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/scorep/search.h"
#include "runtime/session/candidate_walk.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/plan.h"

/* Gives the session a tree that CMake is still configuring. It has no cache yet, and cannot be locked,
   because it may be scorep-rules that has started CMake. */
static sr_tree *open_unfinished_tree(sr_session *session, const char *build, const char *source) {
    session->tree = SR_NEW(session->arena, sr_tree);
    *session->tree = (sr_tree){.arena = session->arena,
                               .diagnostics = session->diagnostics,
                               .shown_path = build,
                               .build_directory = build,
                               .source_directory = source,
                               .lock = -1};
    return session->tree;
}

static bool watch_for_rules(const sr_session *session) {
    sr_import_request wanted = sr_session_import_request(session);
    sr_probe_request watched = {.variables = wanted.variables,
                                .target_globs = wanted.target_globs,
                                .unwatched = sr_lasting_probe_request(session->tree).unwatched};
    return sr_apply_watch(session->tree, &watched);
}

bool sr_in_build_start(sr_session *session, const char *build, const char *source, const sr_request *typed) {
    sr_arena *arena = session->arena;
    sr_tree *tree = open_unfinished_tree(session, build, source);
    sr_applied_request *request = SR_NEW(arena, sr_applied_request);
    sr_applied_options_add(arena, request, typed);
    sr_candidate_walk walk;
    if (!sr_bounds_check_links(build, session->diagnostics) || !sr_surroundings_compile(session, request) ||
        !sr_candidate_walk_start(&walk, session)) {
        return false;
    }
    /* The choice needs the model, and so has to wait for the build, which may have another environment. */
    request->options.offered_earlier = sr_search_environment(&(sr_diagnostics){.arena = arena});
    if (!sr_candidate_walk_next(&walk)) {
        return sr_fail(
            session->diagnostics,
            "found no Score-P; load its module, set ScoreP_ROOT, or put --scorep and its prefix into "
            "SCOREP_RULES_OPTIONS");
    }
    bool changed = false;
    return sr_apply_leave_alone(tree, (sr_strings){0}) && sr_apply_write_hook(tree, &changed) &&
           watch_for_rules(session) &&
           sr_apply_write(tree, SR_STORED_REQUEST, sr_applied_request_format(arena, request));
}

bool sr_in_build_watch(sr_session *session, const char *build, const char *source) {
    open_unfinished_tree(session, build, source);
    sr_applied_request *request = SR_NEW(session->arena, sr_applied_request);
    if (!sr_applied_request_read(session->arena, build, SR_STORED_REQUEST, request)) {
        return sr_fail(session->diagnostics, "'%s' has no request", build);
    }
    return sr_surroundings_compile(session, request) && watch_for_rules(session);
}

/* Removes the notes and warnings that the user was shown with the `old` plan. */
static void drop_known_messages(sr_diagnostics *diagnostics, sr_table old) {
    sr_arena *arena = diagnostics->arena;
    sr_strings known = sr_table_words(arena, old, SR_PLAN_KEY_WARNINGS);
    sr_diagnostics kept = {.arena = arena};
    SR_EACH(message, diagnostics->list) {
        if (message->severity == SR_ERROR ||
            !sr_strings_find(known, sr_work_out_message_key(arena, message))) {
            sr_diagnostics_add(&kept, *message);
        }
    }
    *diagnostics = kept;
}

static sr_table open_plan(const sr_session *session) {
    sr_table plan;
    sr_table_open(sr_apply_path(session->tree, SR_STORED_PLAN), &plan);
    return plan;
}

static void say_what_changed(const sr_session *session, sr_table old, sr_buffer *out) {
    sr_arena *arena = session->arena;
    sr_table plan = open_plan(session);
    if (!old.start && plan.start) {
        sr_buffer_print(out, "scorep-rules: instrumenting with %s\n",
                        sr_installation_title(arena, session->installation));
        return;
    }
    const char *changes = sr_changes_describe(arena, old, plan);
    if (changes) {
        sr_buffer_print(out, "scorep-rules: the plan has changed for %s\n", changes);
    }
}

/* Opens and locks the tree, and compiles its request. */
static bool begin_work(sr_plan_work *work, const char *build, sr_table *old) {
    sr_session *session = work->session;
    if (!sr_applied_locate(session, build) || !sr_tree_lock(session->tree)) {
        return false;
    }
    sr_tree *tree = session->tree;
    sr_table_open(sr_apply_path(tree, SR_STORED_PLAN), old);
    work->request = SR_NEW(session->arena, sr_applied_request);
    if (!sr_applied_read_request(tree, work->request) || !sr_surroundings_compile(session, work->request)) {
        return false;
    }
    const char *installation = work->request->installation;
    if (installation && !sr_file_exists(installation)) {
        return sr_fail(session->diagnostics, "%s is gone; run `scorep-rules apply --keep --scorep PREFIX %s`",
                       installation, sr_tree_quoted_path(tree));
    }
    return true;
}

/* Says why the build has run CMake, after the report of what went wrong with that. */
static bool fail_to_configure(const sr_tree *tree) {
    return sr_fail(tree->diagnostics,
                   "the plan needs CMake to run once more, which this build could not do safely\n"
                   "configure '%s' again as you did before, with the same preset and modules, and then build",
                   tree->shown_path);
}

/* Has Ninja run CMake before it next builds. Ninja may have another environment than the last configure had,
   so that is tried first, unless other commands are at work in the tree. */
static bool ask_ninja_to_configure(sr_tree *tree, sr_build_moment moment) {
    *tree->diagnostics = (sr_diagnostics){.arena = tree->arena}; /* They come again after CMake. */
    if (moment == SR_BEFORE_BUILDING && !sr_apply_rehearse_configure(tree)) {
        return fail_to_configure(tree);
    }
    return sr_apply_write(tree, SR_STORED_REGENERATE, "");
}

/* Works out the plan and stores it, unless CMake has to run first. */
static bool renew(sr_plan_work *work, sr_build_moment moment) {
    sr_tree *tree = work->session->tree;
    if (sr_work_out_plan(work) != SR_APPLY_DONE) {
        return false;
    }
    sr_strings left_alone = sr_work_out_still_plain(work, work->rules.left_alone);
    if (left_alone.count < work->rules.left_alone.count) {
        return sr_apply_leave_alone(tree, left_alone) && ask_ninja_to_configure(tree, moment);
    }
    return sr_work_out_store(work);
}

/* Whether the last configure has succeeded, but the project's rules have since come to read more than it
 * recorded. */
static bool needs_more_recorded(const sr_session *session) {
    sr_import_request wanted = sr_session_import_request(session);
    sr_probe_request covered;
    session->tree->forbids_cmake = true;
    return sr_lasting_probe_has_recorded(session->tree, &covered) &&
           !sr_import_is_left(session->tree, &wanted);
}

/* Whether the configure that the plan needs can run here, where it has the preset's environment and the
   user's files are put back. Makefiles have read no target's commands yet. Ninja has, and goes on with those,
   which is right only if the project is unchanged. A first configure's commands often differ from later ones,
   by a date if nothing else, so after that Ninja is asked, unless it cannot be asked in time. */
static bool can_configure_here(sr_tree *tree, const sr_build_rules *rules, sr_build_moment moment) {
    if (!sr_apply_is_for_ninja(tree)) {
        return true;
    }
    if (rules->lacks_code_model) {
        return rules->is_checked_late;
    }
    return moment == SR_BEFORE_BUILDING && !sr_import_configure_may_be_due(tree);
}

/* Renews the plan, after a configure if it needs one. */
static bool record_and_renew(sr_plan_work *work, sr_build_moment moment) {
    sr_tree *tree = work->session->tree;
    sr_build_rules rules;
    sr_build_rules_read(tree, &rules);
    if (!rules.lacks_code_model && !needs_more_recorded(work->session)) {
        return renew(work, moment);
    }
    if (!watch_for_rules(work->session)) {
        return false;
    }
    if (!can_configure_here(tree, &rules, moment)) {
        return ask_ninja_to_configure(tree, moment);
    }
    /* An earlier build may have shortened this list in vain, and Ninja would not see the launchers come. */
    if (!sr_apply_leave_alone(tree, rules.left_alone)) {
        return false;
    }
    if (!sr_apply_configure_in_build(tree)) {
        return fail_to_configure(tree);
    }
    if (sr_apply_is_for_ninja(tree) && tree->last_trial.certain_difference) {
        return sr_apply_write(tree, SR_STORED_REGENERATE, ""); /* This makes it read the new commands. */
    }
    return renew(work, moment);
}

bool sr_in_build_plan(sr_session *session, const char *build, sr_build_moment moment, sr_buffer *out) {
    sr_plan_work work = {.session = session};
    sr_table old = {0};
    bool renewed = begin_work(&work, build, &old) && record_and_renew(&work, moment);
    if (renewed) {
        say_what_changed(session, old, out);
    }
    drop_known_messages(session->diagnostics, old);
    return renewed;
}

/* Gives the session's request what only this run knows: the link, and what Score-P has said before. */
static void narrow_request(sr_session *session, sr_table old, const char *configuration, const char *target) {
    sr_request *request = SR_NEW(session->arena, sr_request);
    *request = *session->request;
    request->plan.linked_target = target;
    request->plan.linked_configuration = configuration;
    request->scorep_answers = sr_table_words(session->arena, old, SR_PLAN_KEY_ANSWERS);
    session->request = request;
}

void sr_in_build_evidence(sr_session *session, const char *build, const char *configuration,
                          const char *target, sr_buffer *out) {
    sr_plan_work work = {.session = session, .history.by_evidence = true};
    sr_table old = {0};
    bool renewed = begin_work(&work, build, &old);
    if (renewed) {
        narrow_request(session, old, configuration, target);
        renewed = renew(&work, target ? SR_WHILE_BUILDING : SR_BEFORE_BUILDING);
    }
    sr_history_forgive_errors(&work.history, session->diagnostics);
    drop_known_messages(session->diagnostics, old);
    if (renewed && target) {
        sr_next_build_warn(session, old, open_plan(session));
    } else if (renewed) {
        say_what_changed(session, old, out);
    }
}

/* Whether the user or the project has given the tree a plan, which a superbuild must not replace. */
static bool has_own_plan(const sr_tree *tree) {
    sr_plan_origin origin = sr_apply_origin(tree);
    if (origin == SR_PLAN_IN_FORMAT_1) { /* A superbuild may just have passed on its cache entries. */
        return sr_file_exists(sr_apply_path(tree, "launch"));
    }
    sr_applied_request request;
    return origin != SR_PLAN_ABSENT &&
           sr_applied_request_read(tree->arena, tree->build_directory, SR_STORED_REQUEST, &request) &&
           !request.superbuild;
}

bool sr_in_build_external(sr_session *session, const char *build, const char *superbuild) {
    sr_arena *arena = session->arena;
    if (!sr_file_exists(sr_path_join(arena, build, "CMakeCache.txt"))) {
        sr_diagnose(session->diagnostics, SR_WARNING,
                    "the external project has no CMake build tree in %s, so it stays plain", build);
        return true;
    }
    sr_applied_request *request = SR_NEW(arena, sr_applied_request);
    if (!sr_applied_request_read(arena, superbuild, SR_STORED_EXTERNAL_REQUEST, request)) {
        return sr_fail(session->diagnostics,
                       "the request for external projects is damaged; run `scorep-rules "
                       "apply --keep` on the superbuild");
    }
    if (!sr_applied_locate(session, build)) {
        return false;
    }
    if (has_own_plan(session->tree)) {
        sr_diagnose(session->diagnostics, SR_NOTE, "%s has a plan of its own, which stays", build);
        return true;
    }
    sr_table old;
    sr_table_open(sr_apply_path(session->tree, SR_STORED_PLAN), &old);
    sr_apply_result result = sr_applied_apply(session, request);
    drop_known_messages(session->diagnostics, old);
    return result == SR_APPLY_DONE;
}
