#include "runtime/cmake/import/inspect.h"

#include <string.h>

#include "lang/base/file.h"
#include "runtime/cmake/backup.h"
#include "runtime/cmake/cache.h"
#include "runtime/cmake/globs.h"
#include "runtime/cmake/import/assemble.h"
#include "runtime/cmake/reconfigure.h"

enum { LARGEST_SURVEY = 1 << 30 };

typedef struct {
    sr_arena *arena;
    sr_digest *digest;
} inspection;

/* The probe leans on undocumented behaviour, so what it saw is held against the File API. */
static bool saw_everything(const sr_survey *survey, const sr_configuration *configuration) {
    SR_EACH(target, configuration->targets.entries) {
        if (!sr_map_find(&survey->global_targets, target->key)) {
            return false;
        }
    }
    return survey->directories.count == configuration->directory_count;
}

static bool read_results(sr_tree *tree, void *context) {
    const inspection *work = context;
    sr_survey survey = {0};
    sr_codemodel codemodel = {0};
    char *text = sr_file_read(work->arena, sr_probe_path(tree, "survey"), LARGEST_SURVEY, NULL);
    if (!sr_codemodel_read(work->arena, tree, work->digest->flag_globs, &codemodel)) {
        return false;
    }
    if (!text || !sr_survey_parse(work->arena, text, &survey) || !saw_everything(&survey, codemodel.items)) {
        return sr_fail(tree->diagnostics,
                       "the probe's record of '%s' is incomplete; the disk may be full, or the top "
                       "CMakeLists.txt may add a directory before it calls project()",
                       tree->shown_path);
    }
    sr_file_remove_tree(sr_probe_path(tree, "survey"));
    sr_project *project = &work->digest->project;
    project->other_variables = survey.top_variables;
    sr_variables variables = sr_variables_resolve(work->arena, &survey, &tree->cache, project->watched);
    SR_EACH(configuration, codemodel) {
        SR_PUSH(work->arena, project->models,
                sr_assemble_model(work->arena, &survey, &variables, configuration));
    }
    return true;
}

/* The cache's time does not move when a build regenerates, but cmake.check_cache's does. */
static void take_stamps(sr_arena *arena, const sr_tree *tree, const sr_reconfiguration_report *report,
                        sr_stamps *stamps) {
    sr_stamp check = sr_backup_check_stamp(tree);
    SR_PUSH(arena, *stamps, sr_stamp_take(sr_cache_path(tree)));
    SR_PUSH(arena, *stamps, check);
    SR_EACH(input, report->inputs) {
        sr_stamp stamp = sr_stamp_take(input->path);
        bool edited_meanwhile = !input->generated && stamp.time > report->start && stamp.time <= check.time;
        if (edited_meanwhile || input->garbled) {
            stamp.time = report->start; /* So that it does not hold. */
        }
        SR_PUSH(arena, *stamps, stamp);
    }
    sr_strings folders = sr_globs_folders(arena, tree);
    SR_EACH(folder, folders) {
        SR_PUSH(arena, *stamps, sr_stamp_take(*folder));
    }
}

static void warn_all(sr_arena *arena, sr_project *project, const char *warning) {
    SR_EACH(model, project->models) {
        SR_PUSH(arena, model->warnings, warning);
    }
}

/* Keeps the messages of a failure to itself if a second try, without watches, can do better. */
static bool try_watched(sr_tree *tree, const sr_reconfiguration *reconfiguration) {
    sr_diagnostics *diagnostics = tree->diagnostics;
    sr_diagnostics held = {.arena = diagnostics->arena};
    tree->diagnostics = &held;
    bool done = sr_tree_reconfigure(tree, reconfiguration);
    tree->diagnostics = diagnostics;
    if (done || !sr_probe_broke_watch(reconfiguration->report->errors)) {
        sr_diagnostics_add_all(diagnostics, &held);
    }
    return done;
}

bool sr_inspect_tree(sr_arena *arena, sr_tree *tree, sr_digest *digest) {
    sr_probe_request request = {.variables = digest->project.watched, .target_globs = digest->target_globs};
    sr_reconfiguration_report report = {0};
    sr_reconfiguration reconfiguration = {.activity = "running CMake to read the build tree",
                                          .accept = read_results,
                                          .context = &(inspection){.arena = arena, .digest = digest},
                                          .survey = &request,
                                          .report = &report};
    if (!try_watched(tree, &reconfiguration)) {
        request.unwatched = true;
        if (!sr_probe_broke_watch(report.errors) || !sr_tree_reconfigure(tree, &reconfiguration)) {
            return false;
        }
        warn_all(arena, &digest->project,
                 "CMake cannot watch a variable that the rules read, as its value has a backslash or a '${'; "
                 "values that are set only inside functions are therefore missed");
    }
    if (report.commands_differed) {
        warn_all(
            arena, &digest->project,
            "CMake now comes to other commands than the build tree had, although nothing was edited, and "
            "the plan is for the new ones; load the modules that the tree was configured with, and run "
            "cmake on it once");
    }
    take_stamps(arena, tree, &report, &digest->stamps);
    return true;
}
