#include "runtime/applied/work_out.h"
#include "runtime/cmake/apply/own_scorep.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/applied/other_trees.h"
#include "runtime/applied/plan_table.h"
#include "runtime/applied/superbuild.h"
#include "runtime/cmake/apply/files.h"
#include "runtime/cmake/import/import.h"
#include "runtime/cmake/transaction/reconfigure.h"
#include "runtime/cmake/tree/layout.h"
#include "runtime/report/names.h"
#include "runtime/stored/basis.h"
#include "runtime/stored/folder.h"

enum { MOST_NAMES = 6, LARGEST_STORED_FILE = 256 << 20 };

const char *sr_work_out_message_key(sr_arena *arena, const sr_diagnostic *message) {
    const char *target = "";
    if (message->target) {
        target = message->target;
    }
    return sr_stored_hash(arena, sr_text_format(arena, "%s\n%s", target, message->message));
}

static bool is_part_of_superbuild(const sr_plan_work *work) {
    return work->request->superbuild || work->rules.external_projects.count > 0;
}

/* Removes the warnings that do not hold here: that the model leaves out the external projects, and that a
   --skip matches nothing in what is only one tree of a superbuild. */
static void drop_misleading_warnings(const sr_plan_work *work) {
    sr_diagnostics *diagnostics = work->session->diagnostics;
    sr_diagnostics kept = {.arena = diagnostics->arena};
    SR_EACH(diagnostic, diagnostics->list) {
        bool is_about_skip = sr_text_like(diagnostic->message, "--skip '*' matches no target*");
        if (!sr_text_starts(diagnostic->message, SR_IMPORT_SUPERBUILD_WARNING) &&
            !(is_about_skip && is_part_of_superbuild(work))) {
            sr_diagnostics_add(&kept, *diagnostic);
        }
    }
    *diagnostics = kept;
}

/* Compiles the session's rules again, with `text` as the highest layer. Only new errors are reported. */
static bool add_layer(sr_session *session, const char *name, const char *text) {
    sr_diagnostics before = *session->diagnostics;
    sr_layers_open(&session->layers, SR_OTHER_TREES_LAYER);
    sr_layers_add_text(&session->layers, name, text, session->tree->build_directory);
    if (!sr_session_compile(session)) {
        return false;
    }
    session->diagnostics->list.count = before.list.count;
    session->diagnostics->warnings = before.warnings;
    return true;
}

static bool names_target(const sr_target *target, const char *glob) {
    SR_EACH(alias, target->aliases) {
        if (sr_text_like(*alias, glob)) {
            return true;
        }
    }
    return sr_text_like(target->name, glob);
}

static bool has_built_target(const sr_project *project, const char *glob) {
    SR_EACH(target, project->models.items[0].targets) {
        if (sr_target_is_built(target) && names_target(target, glob)) {
            return true;
        }
    }
    return false;
}

/* In a superbuild a --target may name a target of any tree. This keeps those of the `globs` that name one of
   the session's tree, and skips all of a tree that has none. */
static bool narrow_targets(sr_session *session, sr_strings *globs) {
    sr_strings given = *globs;
    *globs = (sr_strings){0};
    SR_EACH(glob, given) {
        if (has_built_target(&session->project, *glob)) {
            SR_PUSH(session->arena, *globs, *glob);
        }
    }
    if (given.count == 0 || globs->count > 0) {
        return true;
    }
    if (has_built_target(&session->project, "*")) {
        sr_diagnose(session->diagnostics, SR_NOTE,
                    "no --target names a target of '%s', so its code stays plain", session->tree->project);
    }
    return add_layer(session, "--target", "always => skip\n");
}

static const char *project_rules_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->source_directory, "scorep.rules");
}

/* Whether the project's rules are still those that the session has compiled. */
static bool has_same_project_rules(const sr_session *session) {
    const char *path = sr_path_resolve(session->arena, project_rules_path(session->tree));
    SR_EACH(file, session->layers.files) {
        if (path && sr_text_equal(file->real_path, path)) {
            sr_diagnostics unheard = {.arena = session->arena};
            const sr_source *now =
                sr_source_read(session->arena, path, SR_FILE_FOUND, SR_MAX_RULES_BYTES, &unheard);
            return now && sr_text_equal(now->text, file->source->text);
        }
    }
    return true;
}

static const char *hash_files(sr_arena *arena, sr_strings paths) {
    sr_buffer hashes = {.arena = arena};
    SR_EACH(path, paths) {
        sr_buffer_add(&hashes, sr_stored_hash_file(arena, *path));
    }
    return sr_buffer_text(&hashes);
}

static bool open_models(sr_plan_work *work) {
    sr_session *session = work->session;
    sr_tree *tree = session->tree;
    if (!sr_session_read(session, tree->shown_path)) {
        return false;
    }
    sr_strings related = sr_superbuild_related_trees(tree, work->request, &work->rules);
    sr_other_libraries libraries = sr_other_trees_find(session, related);
    sr_strings_append(session->arena, &work->outside_inputs, libraries.tables);
    SR_PUSH(session->arena, work->outside_inputs, project_rules_path(tree));
    work->outside_hash = hash_files(session->arena, work->outside_inputs);
    sr_request *asked = SR_NEW(session->arena, sr_request);
    *asked = *session->request;
    asked->plan.instrumented_libraries = libraries.names;
    session->request = asked;
    if (*libraries.rules && !add_layer(session, "libraries of other trees", libraries.rules)) {
        return false;
    }
    if (is_part_of_superbuild(work) && !narrow_targets(session, &asked->plan.targets)) {
        return false;
    }
    bool is_open = sr_session_open(session, tree->shown_path);
    drop_misleading_warnings(work);
    return is_open;
}

static bool check_compilers(const sr_session *session) {
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const char *compiler = session->project.models.items[0].compilers[language].path;
        if (compiler && sr_own_scorep_is_run_by(session->arena, compiler)) {
            return sr_fail(session->diagnostics,
                           "the %s compiler %s runs Score-P already, and twice does not link\n"
                           "configure a new build directory with the plain compiler, and apply to that",
                           sr_language_name(language), compiler);
        }
    }
    return true;
}

/* Goes to the folder where the request's relative paths start, and returns what leave_folder needs. If it is
   gone, the sources are the likeliest place for what was there. */
static int enter_folder(const sr_plan_work *work) {
    int previous = open(".", O_PATH | O_CLOEXEC);
    if (chdir(work->request->directory) != 0 && chdir(work->session->tree->source_directory) != 0) {
        sr_diagnose(work->session->diagnostics, SR_WARNING, "cannot enter %s, where relative paths start",
                    work->request->directory);
    }
    return previous;
}

static void leave_folder(const sr_plan_work *work, int previous) {
    if (previous < 0) {
        return;
    }
    if (fchdir(previous) != 0) {
        sr_diagnose(work->session->diagnostics, SR_WARNING, "cannot return to the current folder");
    }
    close(previous);
}

sr_apply_result sr_work_out_evaluate(sr_plan_work *work) {
    sr_session *session = work->session;
    sr_build_rules_read(session->tree, &work->rules);
    if (!open_models(work)) {
        return SR_APPLY_FAILED;
    }
    if (!check_compilers(session)) {
        return SR_APPLY_REFUSED;
    }
    int previous = enter_folder(work);
    bool planned = sr_session_plan(session);
    leave_folder(work, previous);
    if (!planned) {
        return SR_APPLY_FAILED;
    }
    return SR_APPLY_DONE;
}

static bool check_installation(const sr_session *session) {
    if (!session->installation && session->diagnostics->errors == 0) {
        sr_fail(session->diagnostics, "a plan cannot be applied without a Score-P");
    }
    if (session->installation && session->installation->saved_summary) {
        sr_fail(session->diagnostics,
                "'%s' is a saved summary, which can be planned for but not applied; give --scorep the prefix "
                "of an installation",
                session->installation->saved_summary);
    }
    return session->diagnostics->errors == 0;
}

/* Whether the target has an instrumented step that CMake makes by the rule in this variable. */
static bool depends_on_rule(sr_arena *arena, const sr_planned_target *target, const char *variable) {
    static const char *const link_rules[SR_TARGET_TYPE_COUNT] = {
        [SR_EXECUTABLE] = "LINK_EXECUTABLE",
        [SR_SHARED_LIBRARY] = "CREATE_SHARED_LIBRARY",
        [SR_MODULE_LIBRARY] = "CREATE_SHARED_MODULE"};
    SR_EACH(step, target->compiles) {
        if (sr_text_equal(variable, sr_text_format(arena, "CMAKE_%s_COMPILE_OBJECT",
                                                   sr_language_name(step->language)))) {
            return true;
        }
    }
    return target->link && sr_text_equal(variable, sr_text_format(arena, "CMAKE_%s_%s",
                                                                  sr_language_name(target->link->language),
                                                                  link_rules[target->target->type]));
}

static void warn_of_foreign_rule(const sr_session *session, const sr_foreign_rule *rule) {
    sr_arena *arena = session->arena;
    sr_strings affected = {0};
    SR_EACH(target, session->evaluations.items[0]->plan.targets) {
        if (sr_strings_find(rule->targets, target->target->name) &&
            depends_on_rule(arena, target, rule->variable)) {
            SR_PUSH(arena, affected, target->target->name);
        }
    }
    if (affected.count > 0) {
        sr_diagnose(
            session->diagnostics, SR_WARNING,
            "the project's own %s runs no compiler that Score-P could stand before, so that step of %s "
            "stays plain\nmake the rule start with the compiler, or leave those targets out with --skip",
            rule->variable, sr_names_abridge(arena, affected, MOST_NAMES));
    }
}

static void warn_of_foreign_objects(const sr_session *session, const sr_map *objects) {
    sr_strings holders = {0};
    SR_EACH(target, session->evaluations.items[0]->plan.targets) {
        /* A target that has only objects has no compile to show that it was meant to be measured. */
        bool is_meant =
            target->compiles.count > 0 || (target->selected && target->target->compiles.count == 0);
        if (is_meant && sr_map_find(objects, target->target->name)) {
            SR_PUSH(session->arena, holders, target->target->name);
        }
    }
    if (holders.count > 0) {
        sr_diagnose(
            session->diagnostics, SR_WARNING,
            "some objects of %s stay plain, such as %s: they come ready-made or from a custom command, as "
            "those of FindCUDA do\nto measure them, give their sources to the target and enable their "
            "language",
            sr_names_abridge(session->arena, holders, MOST_NAMES),
            sr_path_name(sr_map_get(objects, holders.items[0])));
    }
}

static void warn_of_plain_parts(const sr_plan_work *work) {
    const sr_session *session = work->session;
    SR_EACH(rule, work->rules.foreign_rules) {
        warn_of_foreign_rule(session, rule);
    }
    warn_of_foreign_objects(session, &work->rules.foreign_objects);
    SR_EACH(name, work->rules.foreign_projects) {
        sr_diagnose(
            session->diagnostics, SR_WARNING,
            "the external project '%s' is not configured by CMake, so it stays plain; give it Score-P's "
            "wrapper compilers to measure it",
            *name);
    }
}

/* The hook relies on CMake making build.ninja depend on the early step. Without that, builds would silently
   keep an old plan, so each configure is checked. */
static bool check_first_step(const sr_plan_work *work) {
    const sr_tree *tree = work->session->tree;
    if (work->rules.is_checked_late || !sr_apply_is_for_ninja(tree)) {
        return true;
    }
    sr_build_layout layout = sr_layout_read(tree->arena, tree);
    SR_EACH(input, layout.inputs) {
        if (sr_text_ends(*input, "/" SR_STORED_FOLDER "/" SR_STORED_TRIGGER)) {
            return true;
        }
    }
    return sr_fail(tree->diagnostics,
                   "with this CMake, Ninja would not check the plan before it builds; configure "
                   "a tree with Makefiles instead");
}

sr_apply_result sr_work_out_plan(sr_plan_work *work) {
    sr_session *session = work->session;
    session->tree->forbids_cmake = true;
    sr_apply_result result = sr_work_out_evaluate(work);
    if (result != SR_APPLY_DONE) {
        return result;
    }
    if (!work->rules.is_whole) {
        sr_fail(session->diagnostics,
                "the last configure has not recorded how the project builds; run `cmake %s`",
                sr_tree_quoted_path(session->tree));
        return SR_APPLY_FAILED;
    }
    sr_table_open(sr_apply_path(session->tree, SR_STORED_PLAN), &work->history.plan);
    if (work->history.by_evidence && session->installation) {
        sr_history_forgive_errors(&work->history, session->diagnostics);
    }
    if (!check_first_step(work) || !sr_build_rules_check_launchers(&work->rules, session->diagnostics) ||
        !check_installation(session)) {
        return SR_APPLY_REFUSED;
    }
    warn_of_plain_parts(work);
    int previous = enter_folder(work);
    work->table = sr_plan_table_make(session, &work->history);
    leave_folder(work, previous);
    return SR_APPLY_DONE;
}

sr_strings sr_work_out_still_plain(const sr_plan_work *work, sr_strings steps) {
    sr_arena *arena = work->session->arena;
    sr_map instrumented = {0};
    SR_EACH(evaluation, work->session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            if (target->compiles.count > 0) {
                sr_map_mark(arena, &instrumented, sr_text_format(arena, "COMPILE:%s", target->target->name));
            }
            if (target->link) {
                sr_map_mark(arena, &instrumented, sr_text_format(arena, "LINK:%s", target->target->name));
            }
        }
    }
    sr_strings plain = {0};
    SR_EACH(step, steps) {
        if (!sr_map_find(&instrumented, *step)) {
            SR_PUSH(arena, plain, *step);
        }
    }
    return plain;
}

/* Returns the plan's file. The request must have been written, since it is among the inputs. */
static const char *finish_table(const sr_plan_work *work) {
    const sr_session *session = work->session;
    const sr_tree *tree = session->tree;
    sr_arena *arena = session->arena;
    sr_strings inputs = {0};
    SR_PUSH(arena, inputs, sr_apply_path(tree, SR_STORED_REQUEST));
    SR_PUSH(arena, inputs, sr_apply_path(tree, SR_STORED_RULES));
    SR_PUSH(arena, inputs, sr_cache_path(tree));
    sr_strings_append(arena, &inputs, work->outside_inputs);
    const char *fingerprint = sr_stored_fingerprint(arena, tree->build_directory, inputs);
    const char *basis = sr_table_word(arena, work->history.plan, SR_PLAN_KEY_BASIS);
    if (!basis ||
        !sr_text_equal(fingerprint, sr_table_word(arena, work->history.plan, SR_PLAN_KEY_FINGERPRINT))) {
        basis = sr_stored_basis(arena, tree->build_directory, inputs);
    }
    if (!has_same_project_rules(session) ||
        !sr_text_equal(work->outside_hash, hash_files(arena, work->outside_inputs))) {
        fingerprint = "outdated";
    }
    sr_strings messages = {0};
    SR_EACH(message, session->diagnostics->list) {
        SR_PUSH(arena, messages, sr_work_out_message_key(arena, message));
    }
    sr_strings_sort_unique(&messages);
    sr_table_draft table = work->table;
    sr_table_add(&table, SR_PLAN_KEY_COMPILERS, work->rules.compilers);
    sr_table_add(&table, SR_PLAN_KEY_INPUTS, inputs);
    sr_table_add(&table, SR_PLAN_KEY_WARNINGS, messages);
    sr_table_add_word(&table, SR_PLAN_KEY_FINGERPRINT, fingerprint);
    sr_table_add_word(&table, SR_PLAN_KEY_BASIS, basis);
    return sr_table_format(&table);
}

/* The files that have been replaced so far, as a map from each name to its old text, or to NULL if it had
 * none. */
typedef sr_map replaced_files;

static bool replace(const sr_tree *tree, replaced_files *replaced, const char *name, const char *text) {
    const char *old = sr_file_read(tree->arena, sr_apply_path(tree, name), LARGEST_STORED_FILE, NULL);
    if (!sr_apply_write(tree, name, text)) {
        return false;
    }
    sr_map_set(tree->arena, replaced, name, old);
    return true;
}

static void put_back(const sr_tree *tree, const replaced_files *replaced) {
    SR_EACH(file, replaced->entries) {
        if (file->value) {
            sr_apply_write(tree, file->key, file->value);
        } else {
            unlink(sr_apply_path(tree, file->key));
        }
    }
}

/* The request comes first. If the program is killed after that, the next build finds that the plan does not
   fit the request, and works it out again. */
bool sr_work_out_store(sr_plan_work *work) {
    const sr_session *session = work->session;
    const sr_tree *tree = session->tree;
    sr_arena *arena = session->arena;
    if (sr_reconfigure_is_interrupted()) {
        return sr_fail(session->diagnostics, "interrupted");
    }
    work->request->installation = session->installation->config_program;
    work->request->options.offered_earlier = (sr_strings){0};
    replaced_files replaced = {0};
    bool stored =
        replace(tree, &replaced, SR_STORED_REQUEST, sr_applied_request_format(arena, work->request)) &&
        replace(tree, &replaced, SR_STORED_LIBRARIES, sr_other_trees_table(session));
    if (stored && work->rules.external_projects.count > 0) {
        sr_applied_request handed = sr_superbuild_hand_down(session, work->request, &work->rules);
        stored =
            replace(tree, &replaced, SR_STORED_EXTERNAL_REQUEST, sr_applied_request_format(arena, &handed));
    }
    if (!stored || !sr_apply_write(tree, SR_STORED_PLAN, finish_table(work))) {
        put_back(tree, &replaced);
        return false;
    }
    return true;
}
