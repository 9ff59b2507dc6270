#include "runtime/cmake/reconfigure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>

#include "lang/base/file.h"
#include "runtime/cmake/backup.h"
#include "runtime/cmake/buildfiles.h"
#include "runtime/cmake/cache.h"
#include "runtime/cmake/compilers.h"
#include "runtime/cmake/output.h"

typedef struct {
    sr_tree *tree;
    const sr_reconfiguration *wanted;
    sr_reconfiguration_report *report;
    sr_command command;
    sr_backup backup;
    sr_arena scratch; /* For the three below. */
    sr_products sources;
    sr_products recent_sources;
    sr_buildfiles buildfiles;
} attempt;

static bool refuse_environment(sr_tree *tree, const char *changes) {
    return sr_fail(tree->diagnostics,
                   "running CMake in this environment would change '%s':\n%s"
                   "load the modules that it was configured with, or accept the change with: cmake %s",
                   tree->shown_path, changes, sr_tree_quoted_path(tree));
}

/* Writes all that CMake's run needs, and changes nothing that a build looks at. */
static bool prepare(attempt *run) {
    sr_tree *tree = run->tree;
    const char *cmake = sr_tree_cmake(tree);
    if (!cmake) {
        return false;
    }
    if (!sr_file_exists(sr_path_join(tree->arena, tree->source_directory, "CMakeLists.txt"))) {
        return sr_fail(tree->diagnostics, "the sources of '%s' are gone: there is no CMakeLists.txt in '%s'",
                       tree->shown_path, tree->source_directory);
    }
    const char *changes = sr_compilers_changes(tree);
    if (changes) {
        return refuse_environment(tree, changes);
    }
    SR_PUSH(tree->arena, run->command.arguments, cmake);
    sr_strings_append(tree->arena, &run->command.arguments, run->wanted->arguments);
    /* CMake respells paths by PWD, if that leads to the working directory through a symbolic link. */
    SR_PUSH(tree->arena, run->command.environment,
            sr_text_format(tree->arena, "PWD=%s", tree->build_directory));
    if (!sr_probe_install(tree, run->wanted->survey, &run->command) || !sr_backup_make(tree, &run->backup) ||
        !sr_query_place(tree, run->wanted->survey != NULL)) {
        return sr_fail(tree->diagnostics, "cannot write in '%s': %s", tree->shown_path, strerror(errno));
    }
    SR_PUSH(tree->arena, run->command.arguments, tree->build_directory);
    run->report->start = run->backup.time;
    run->sources = sr_products_save_sources(&run->scratch, tree, run->backup.check.time);
    run->recent_sources = sr_products_save_recent(&run->scratch, tree);
    run->buildfiles = sr_buildfiles_save(&run->scratch, tree);
    return true;
}

/* CMake shares the lock, so that the next run waits for it even if we are killed. */
static sr_outcome run_cmake(const attempt *run) {
    sr_tree *tree = run->tree;
    if (tree->progress) {
        tree->progress(run->wanted->activity);
    }
    fcntl(tree->lock, F_SETFD, 0);
    sr_outcome outcome = sr_process_run(tree->arena, &run->command);
    fcntl(tree->lock, F_SETFD, FD_CLOEXEC);
    if (tree->progress) {
        tree->progress(NULL);
    }
    return outcome;
}

static bool configure(attempt *run) {
    sr_tree *tree = run->tree;
    sr_outcome outcome = run_cmake(run);
    run->report->errors = outcome.errors;
    const char *objection = sr_probe_objection(tree);
    if (objection) {
        return refuse_environment(tree, objection);
    }
    if (outcome.problem) {
        return sr_fail(tree->diagnostics, "cannot reconfigure '%s': CMake %s%s", tree->shown_path,
                       outcome.problem, sr_output_errors(tree->arena, outcome.errors));
    }
    if (!sr_probe_saw_end(tree)) {
        return sr_fail(
            tree->diagnostics,
            "CMake did not run the probe in '%s' to its end; the project may set both "
            "CMAKE_PROJECT_INCLUDE_BEFORE and CMAKE_PROJECT_%s_INCLUDE_BEFORE, or the disk may be full",
            tree->shown_path, tree->project);
    }
    return sr_cache_read(tree) && sr_query_read_inputs(tree, &run->report->inputs) &&
           (!run->wanted->accept || run->wanted->accept(tree, run->wanted->context));
}

/* Whether the next build would have run CMake anyway. What CMake changed is then meant to change. */
static bool was_edited(const attempt *run) {
    const sr_backup *backup = &run->backup;
    bool edited = backup->generated.size < 0 || backup->cache.time > backup->generated.time ||
                  !sr_stamp_holds(backup->globs);
    SR_EACH(input, run->report->inputs) {
        int64_t time = sr_stamp_take(input->path).time;
        bool by_cmake = input->generated && time > backup->time;
        bool by_caller = !run->wanted->survey && sr_text_starts(input->path, run->tree->state_directory);
        edited = edited || input->garbled || (time > backup->generated.time && !by_cmake && !by_caller);
    }
    return edited;
}

static void settle(const attempt *run) {
    bool edited = was_edited(run);
    sr_products_restore(run->sources, !edited);
    if (!edited && run->wanted->survey) {
        sr_commands_change change = sr_buildfiles_compare(&run->buildfiles);
        run->report->commands_differed = change == SR_COMMANDS_OTHER_FLAGS;
        if (sr_buildfiles_restore(&run->buildfiles) || change == SR_COMMANDS_SAME) {
            sr_backup_restore(run->tree);
        }
    }
}

/* Returns false if the backup has to stay for the next run. */
static bool roll_back(const attempt *run) {
    sr_tree *tree = run->tree;
    if (!sr_backup_restore(tree)) {
        return sr_fail(tree->diagnostics, "cannot restore the cache of '%s' from %s: %s", tree->shown_path,
                       sr_probe_path(tree, ""), strerror(errno));
    }
    sr_stamp_restore(run->backup.check);
    if (!sr_products_restore(run->sources, true) || sr_probe_saw_end(tree)) {
        /* The new files may be cut short.
           The old ones can regenerate, and then find the commands unchanged. */
        sr_buildfiles_roll_back(&run->buildfiles);
        sr_stamp_advance(run->backup.cache.path);
    }
    sr_cache_read(tree);
    return true;
}

static sigset_t hold_signals(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXFSZ};
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < SR_COUNT(endings); i++) {
        sigaddset(&held, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return before;
}

bool sr_tree_reconfigure(sr_tree *tree, const sr_reconfiguration *reconfiguration) {
    sr_reconfiguration_report unwanted = {0};
    attempt run = {.tree = tree,
                   .wanted = reconfiguration,
                   .report = reconfiguration->report ? reconfiguration->report : &unwanted};
    bool locked = sr_tree_lock(tree);
    sigset_t signals = hold_signals();
    bool prepared = locked && prepare(&run);
    bool done = prepared && configure(&run);
    if (done) {
        settle(&run);
    } else if (reconfiguration->undo) {
        reconfiguration->undo(tree, reconfiguration->context);
    }
    sr_products_restore(run.recent_sources, false);
    bool sound = done || !prepared || roll_back(&run);
    sr_buildfiles_discard(&run.buildfiles);
    sr_arena_free(&run.scratch);
    if (locked) {
        sr_query_withdraw(tree);
    }
    if (locked && sound) {
        sr_backup_discard(tree);
    }
    sigprocmask(SIG_SETMASK, &signals, NULL);
    return done;
}
