#include "runtime/cmake/import/import.h"

#include <errno.h>

#include "lang/support/file.h"
#include "runtime/cmake/import/command_line.h"
#include "runtime/cmake/import/fresh_import.h"
#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/import/target_files.h"
#include "runtime/cmake/probe/lasting.h"
#include "runtime/cmake/transaction/edits.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/globs.h"

enum { LARGEST_SAVED_IMPORT = 1 << 30, MOST_INHERITED_NAMES = 20000 };

static const char *saved_import_path(const sr_tree *tree) {
    return sr_path_join(tree->arena, tree->state_directory, "import");
}

/* Reads the tree's saved import. If there is no sound one, it leaves `saved` empty and returns false. */
static bool load(const sr_tree *tree, sr_saved_import *saved) {
    size_t length = 0;
    const char *bytes = sr_file_read(tree->arena, saved_import_path(tree), LARGEST_SAVED_IMPORT, &length);
    if (bytes && sr_saved_import_decode(tree->arena, bytes, length, saved)) {
        return true;
    }
    *saved = (sr_saved_import){0};
    return false;
}

static sr_map set_of(sr_arena *arena, sr_strings texts) {
    sr_map set = {0};
    SR_EACH(text, texts) {
        sr_map_mark(arena, &set, *text);
    }
    return set;
}

/* Whether each of the `wanted` texts is among the `known` ones. */
static bool covers(sr_arena *arena, sr_strings known, sr_strings wanted) {
    sr_map set = set_of(arena, known);
    SR_EACH(text, wanted) {
        if (!sr_map_find(&set, *text)) {
            return false;
        }
    }
    return true;
}

/* Reads the saved import, and returns whether it can answer the request for the tree as it is now. The first
   stamp must be of this tree's cache, since a saved import may have been copied from another tree. */
static bool load_if_current(const sr_tree *tree, const sr_import_request *request, sr_saved_import *saved) {
    if (!load(tree, saved) || saved->stamps.count == 0 ||
        !sr_text_equal(saved->stamps.items[0].path, sr_cache_path(tree))) {
        return false;
    }
    if (tree->preset && !tree->preset_is_remembered && !sr_text_equal(tree->preset, saved->preset)) {
        return false;
    }
    SR_EACH(stamp, saved->stamps) {
        if (!sr_stamp_holds(*stamp)) {
            return false;
        }
    }
    return covers(tree->arena, saved->project.watched, request->variables) &&
           covers(tree->arena, saved->target_globs, request->target_globs) &&
           covers(tree->arena, saved->flag_globs,
                  sr_command_line_preprocessor_globs(tree->arena, request->flag_globs));
}

/* Returns the texts of both lists, sorted. An import asks again for what earlier ones asked for, so that two
   sets of rules that are used in turns do not each make the other run CMake. A very long list is dropped. */
static sr_strings united(sr_arena *arena, sr_strings wanted, sr_strings earlier) {
    sr_strings all = {0};
    sr_strings_append(arena, &all, wanted);
    if (earlier.count <= MOST_INHERITED_NAMES) {
        sr_strings_append(arena, &all, earlier);
    }
    sr_strings_sort_unique(&all);
    return all;
}

static void save(const sr_tree *tree, sr_buffer bytes) {
    const char *path = saved_import_path(tree);
    if (!sr_file_remove_tree(path) || !sr_file_write(path, bytes.bytes, bytes.length)) {
        sr_diagnose(tree->diagnostics, SR_WARNING,
                    "cannot keep the import in %s, so the next run repeats it: %s", path,
                    sr_file_strerror(errno));
    }
}

bool sr_import_configure_may_be_due(const sr_tree *tree) {
    sr_build_layout layout = sr_layout_read(tree->arena, tree);
    sr_strings folders = sr_globs_folders(tree->arena, tree);
    SR_EACH(folder, folders) {
        if (sr_stamp_take(*folder).time > layout.generated.time) {
            return true;
        }
    }
    return sr_edits_are_pending(&layout);
}

static bool find_left_model(const sr_tree *tree, const sr_import_request *request,
                            sr_probe_request *covered) {
    return sr_lasting_probe_has_recorded(tree, covered) &&
           covers(tree->arena, covered->variables, request->variables) &&
           covers(tree->arena, covered->target_globs, request->target_globs) &&
           (tree->forbids_cmake || !sr_import_configure_may_be_due(tree));
}

bool sr_import_is_left(const sr_tree *tree, const sr_import_request *request) {
    sr_probe_request covered;
    return find_left_model(tree, request, &covered);
}

/* Fills `fresh`, whose lists say what is wanted, from the model that an applied plan has left or else by
   running CMake. An import that must not be used again gets no stamps. Reports and returns false on failure.
 */
static bool import_anew(sr_arena *scratch, sr_tree *tree, const sr_import_request *request,
                        sr_saved_import *fresh) {
    sr_probe_request covered;
    bool wants_preset = tree->preset && !tree->preset_is_remembered && !tree->forbids_cmake;
    if (!wants_preset && find_left_model(tree, request, &covered)) {
        if (!sr_import_left_model(scratch, tree, &covered, fresh)) {
            return false;
        }
        if (tree->forbids_cmake && sr_import_configure_may_be_due(tree)) {
            fresh->stamps.count = 0;
        }
        return true;
    }
    if (tree->forbids_cmake) {
        return sr_fail(tree->diagnostics,
                       "the last configure of '%s' has left no model that serves the rules; run `cmake %s`",
                       tree->shown_path, sr_tree_quoted_path(tree));
    }
    if (!sr_import_afresh(scratch, tree, fresh)) {
        return false;
    }
    /* The import does not fit the tree's commands, and the next run may be in the right environment. */
    if (tree->last_trial.other_commands) {
        fresh->stamps.count = 0;
    }
    return true;
}

/* Imports, saves the result, and replaces `saved` with it. Even one without stamps is saved, for the names
   that it was asked about. Reports and returns false on failure. */
static bool import_and_save(sr_arena *scratch, sr_tree *tree, const sr_import_request *request,
                            sr_saved_import *saved) {
    sr_strings flag_globs = sr_command_line_preprocessor_globs(scratch, request->flag_globs);
    sr_saved_import fresh = {.target_globs = united(scratch, request->target_globs, saved->target_globs),
                             .flag_globs = united(scratch, flag_globs, saved->flag_globs),
                             .project.watched = united(scratch, request->variables, saved->project.watched)};
    if (!import_anew(scratch, tree, request, &fresh)) {
        return false;
    }
    fresh.preset = tree->preset;
    sr_buffer bytes = sr_saved_import_encode(scratch, &fresh);
    save(tree, bytes);
    /* Decoding moves the result out of the scratch arena, and gives this run exactly what later ones get. */
    const char *copy = sr_text_slice(tree->arena, bytes.bytes, bytes.length);
    if (!sr_saved_import_decode(tree->arena, copy, bytes.length, saved)) {
        return sr_fail(tree->diagnostics, "cannot read back the import of '%s'", tree->shown_path);
    }
    return true;
}

/* Fills `saved` with an import that answers the request. Reports and returns false on failure. */
static bool load_or_import(sr_tree *tree, const sr_import_request *request, sr_saved_import *saved) {
    if (load_if_current(tree, request, saved)) {
        return true;
    }
    if (!sr_tree_lock(tree)) {
        return false;
    }
    /* Whoever held the lock may have done the work meanwhile. */
    if (load_if_current(tree, request, saved)) {
        return true;
    }
    sr_arena scratch = {0};
    bool done = import_and_save(&scratch, tree, request, saved);
    sr_arena_free(&scratch);
    return done;
}

static sr_map only_wanted(sr_arena *arena, const sr_map *values, const sr_map *wanted) {
    sr_map kept = {0};
    SR_EACH(entry, values->entries) {
        if (sr_map_find(wanted, entry->key)) {
            sr_map_set(arena, &kept, entry->key, entry->value);
        }
    }
    return kept;
}

/* Drops the variables that only other runs asked for. Targets that shared a map go on sharing one. */
static void drop_unwanted_variables(sr_arena *arena, sr_model *model, const sr_map *wanted) {
    model->variables = only_wanted(arena, &model->variables, wanted);
    sr_map narrowed = {0}; /* Maps the address of an old map to the new map. */
    SR_EACH(target, model->targets) {
        if (!target->variables) {
            continue;
        }
        sr_map_entry *entry =
            sr_map_enter(arena, &narrowed, sr_text_format(arena, "%p", (const void *)target->variables));
        if (!entry->value) {
            sr_map *kept = SR_NEW(arena, sr_map);
            *kept = only_wanted(arena, target->variables, wanted);
            entry->value = kept;
        }
        target->variables = entry->value;
        if (target->variables->entries.count == 0) {
            target->variables = NULL;
        }
    }
}

bool sr_import_tree(sr_tree *tree, const sr_import_request *request, sr_project *project) {
    sr_saved_import saved = {0};
    if (!load_or_import(tree, request, &saved)) {
        return false;
    }
    *project = saved.project;
    if (project->watched.count != request->variables.count) {
        sr_map wanted = set_of(tree->arena, request->variables);
        SR_EACH(model, project->models) {
            drop_unwanted_variables(tree->arena, model, &wanted);
        }
    }
    project->imported = true;
    project->files = sr_target_files_describe_tree(tree);
    project->watched = request->variables;
    project->watched_flags = sr_command_line_preprocessor_globs(tree->arena, request->flag_globs);
    sr_strings cached = sr_cache_public_names(tree);
    sr_strings_append(tree->arena, &project->other_variables, cached);
    return true;
}
