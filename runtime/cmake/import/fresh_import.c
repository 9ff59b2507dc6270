#include "runtime/cmake/import/fresh_import.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/import/make_model.h"
#include "runtime/cmake/recording/parse.h"
#include "runtime/cmake/transaction/reconfigure.h"
#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/cmake/tree/globs.h"
#include "runtime/stored/folder.h"

enum { LARGEST_RECORDING = 1 << 30 };

/* What read_results needs and finds. */
typedef struct {
    sr_arena *arena;
    sr_saved_import *saved;
    const char *recording; /* It is the path of the probe's output. */
    sr_inputs inputs;      /* The files that CMake read. */
} import_run;

/* Whether the recording has every directory and target that the File API knows. The probe relies on behaviour
   that CMake does not document, so this is checked on each import. */
static bool saw_everything(const sr_recording *recording, const sr_configuration *configuration) {
    SR_EACH(target, configuration->targets.entries) {
        if (!sr_map_find(&recording->global_targets, target->key)) {
            return false;
        }
    }
    return recording->directories.count == configuration->directory_count;
}

/* Makes the models. It is called once CMake has succeeded, while the recording and the replies still exist.
 */
static bool read_results(sr_tree *tree, void *context) {
    import_run *work = context;
    sr_recording recording = {0};
    sr_codemodel codemodel = {0};
    char *text = sr_file_read(work->arena, work->recording, LARGEST_RECORDING, NULL);
    if (!sr_file_api_read_inputs(tree, &work->inputs) ||
        !sr_codemodel_read(work->arena, tree, work->saved->flag_globs, &codemodel)) {
        return false;
    }
    if (!text || !sr_recording_parse(work->arena, text, &recording) ||
        !saw_everything(&recording, codemodel.items)) {
        return sr_fail(tree->diagnostics,
                       "the probe's record of '%s' is incomplete; the disk may be full, or the top "
                       "CMakeLists.txt may add a directory before it calls project()",
                       tree->shown_path);
    }
    sr_project *project = &work->saved->project;
    project->other_variables = recording.top_variables;
    sr_directory_values variables =
        sr_directory_values_resolve(work->arena, &recording, &tree->cache, project->watched);
    SR_EACH(configuration, codemodel) {
        SR_PUSH(work->arena, project->models,
                sr_import_make_model(work->arena, &recording, &variables, configuration));
    }
    return true;
}

/* Stamps every file whose change makes the import stale. cmake.check_cache is among them because CMake writes
   it on each configure, while it leaves an unchanged cache alone. `start` is when this configure began. */
static void take_stamps(sr_arena *arena, const sr_tree *tree, sr_inputs inputs, int64_t start,
                        sr_stamps *stamps) {
    sr_stamp check =
        sr_stamp_take(sr_path_join(arena, tree->build_directory, "CMakeFiles/cmake.check_cache"));
    SR_PUSH(arena, *stamps, sr_stamp_take(sr_cache_path(tree)));
    SR_PUSH(arena, *stamps, check);
    SR_EACH(input, inputs) {
        sr_stamp stamp = sr_stamp_take(input->path);
        bool edited_meanwhile = !input->generated && stamp.time > start && stamp.time <= check.time;
        if (edited_meanwhile || input->garbled) {
            /* The import may already be stale, so the file gets a wrong time, and the next run imports again.
             */
            stamp.time = start;
        }
        SR_PUSH(arena, *stamps, stamp);
    }
    sr_strings folders = sr_globs_folders(arena, tree);
    SR_EACH(folder, folders) {
        SR_PUSH(arena, *stamps, sr_stamp_take(*folder));
    }
}

static void warn_of_missing_watches(sr_arena *arena, sr_project *project) {
    SR_EACH(model, project->models) {
        SR_PUSH(arena, model->warnings,
                "CMake cannot watch a variable that the rules read, as its value has a backslash or a '${'; "
                "values that are set only inside functions are therefore missed");
    }
}

bool sr_import_afresh(sr_arena *arena, sr_tree *tree, sr_saved_import *saved) {
    sr_probe_request request = {.variables = saved->project.watched, .target_globs = saved->target_globs};
    import_run work = {.arena = arena, .saved = saved, .recording = sr_probe_path(tree, "recording")};
    sr_reconfiguration trial = {.activity = "running CMake to read the build tree",
                                .to_record = &request,
                                .accept = read_results,
                                .context = &work};
    sr_reconfigure_result result = sr_tree_reconfigure(tree, &trial);
    if (!result.done && sr_probe_broke_watch(result.errors)) {
        request.unwatched = true;
        result = sr_tree_reconfigure(tree, &trial);
    }
    sr_file_remove_tree(work.recording);
    if (!sr_reconfigure_report(tree, result)) {
        return false;
    }
    if (request.unwatched) {
        warn_of_missing_watches(arena, &saved->project);
    }
    take_stamps(arena, tree, work.inputs, result.start, &saved->stamps);
    return true;
}

bool sr_import_left_model(sr_arena *arena, sr_tree *tree, const sr_probe_request *covered,
                          sr_saved_import *saved) {
    import_run work = {.arena = arena,
                       .saved = saved,
                       .recording = sr_stored_path(arena, tree->build_directory, SR_STORED_RECORDING)};
    saved->project.watched = covered->variables;
    saved->target_globs = covered->target_globs;
    if (!read_results(tree, &work)) {
        return false;
    }
    if (covered->unwatched) {
        warn_of_missing_watches(arena, &saved->project);
    }
    take_stamps(arena, tree, work.inputs, INT64_MAX, &saved->stamps);
    return true;
}
