/* A reconfigure is a transaction in three steps: save what CMake may change, run CMake with a trace of the
   commands that write files, and put back what should not have changed.

   Take a project that writes the date into version.h, and defines WIDE if $ENV{WIDTH} is 64, as it was when
   the tree was configured. A trial without WIDTH rewrites version.h and the build files, while a job appends
   to result.dat beside them. The commands now differ, so CMake runs once more, at another date, which shows
   that the loss of WIDE is no passing thing; that goes into the tree's `last_trial`. Then the cache and the
   build files are put back, and so is version.h, which the trace names. Nothing names result.dat, so it is
   left. */
#include "runtime/cmake/transaction/reconfigure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "lang/support/file.h"
#include "runtime/cmake/transaction/backup.h"
#include "runtime/cmake/transaction/comparison.h"
#include "runtime/cmake/transaction/edits.h"
#include "runtime/cmake/transaction/left_model.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/cmake/transaction/project_code.h"
#include "runtime/cmake/transaction/space.h"
#include "runtime/cmake/tree/compilers.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/cmake/tree/globs.h"
#include "runtime/cmake/tree/output.h"
#include "runtime/cmake/tree/preset.h"

typedef struct {
    sr_tree *tree;
    const sr_reconfiguration *wanted;
    sr_reconfigure_result result;
    sr_command command;
    sr_map old_cache;
    const char *globs;            /* It describes the matches of the project's CONFIGURE_DEPENDS globs. */
    bool edited;                  /* The next build would have run CMake anyway. */
    bool edited_meanwhile;        /* Someone has changed an input while CMake ran. */
    sr_rewritten_files rewritten; /* What the project's code has written, once CMake has succeeded. */
    sr_arena scratch;             /* Holds the rest. */
    sr_build_layout layout;
    sr_project_code code;
    sr_snapshot snapshot;
    sr_write_evidence evidence;
} transaction;

/* Keeps the reason for a failure, and returns false. */
SR_PRINTF(2, 3) static bool fail(transaction *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    run->result.failure = sr_text_vformat(run->tree->arena, format, arguments);
    va_end(arguments);
    return false;
}

static bool fail_to_write(transaction *run, int reason) {
    return fail(run, "cannot write in '%s': %s", run->tree->shown_path, sr_file_strerror(reason));
}

static bool refuse_environment(transaction *run, const char *changes) {
    return fail(run, "running CMake in this environment would change '%s':\n%s%s", run->tree->shown_path,
                changes, sr_comparison_ways_out(run->tree));
}

static bool is_trial(const transaction *run) {
    return run->wanted->purpose == SR_TRIAL;
}

/* Starts the command with the tree's CMake and its environment, unless they are unfit for the tree. */
static bool choose_cmake(transaction *run) {
    sr_tree *tree = run->tree;
    const char *cmake = sr_tree_cmake(tree);
    if (!cmake) {
        return false;
    }
    if (!sr_file_exists(sr_path_join(tree->arena, tree->source_directory, "CMakeLists.txt"))) {
        return fail(run, "the sources of '%s' are gone: there is no CMakeLists.txt in '%s'", tree->shown_path,
                    tree->source_directory);
    }
    sr_strings_append(tree->arena, &run->command.environment, tree->environment);
    const char *problem = sr_preset_add_environment(tree, cmake, &run->command.environment);
    if (problem) {
        return fail(run, "%s", problem);
    }
    const char *changes = sr_compilers_changes(tree, sr_process_variable(&run->command, "PATH"));
    if (changes) {
        return refuse_environment(run, changes);
    }
    SR_PUSH(tree->arena, run->command.arguments, cmake);
    SR_PUSH(tree->arena, run->command.arguments, tree->build_directory);
    /* CMake respells paths by PWD, if that leads to the working directory through a symbolic link. */
    SR_PUSH(tree->arena, run->command.environment,
            sr_text_format(tree->arena, "PWD=%s", tree->build_directory));
    return true;
}

/* Notes when the run starts by the file system's clock, and how that clock differs from this machine's. */
static bool note_start(transaction *run) {
    const char *path = sr_probe_path(run->tree, "started");
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (!sr_file_write(path, "", 0)) {
        return false;
    }
    run->result.start = sr_stamp_take(path).time;
    run->evidence.clock_lead = run->result.start - sr_stamp_nanoseconds(now);
    run->evidence.generating_since = INT64_MAX;
    return true;
}

/* Writes all that CMake's run needs and saves what it may change. It changes nothing that a build looks at.
 */
static bool prepare(transaction *run) {
    sr_tree *tree = run->tree;
    if (!choose_cmake(run)) {
        return false;
    }
    run->old_cache = tree->cache;
    run->globs = sr_globs_describe(&run->scratch, tree);
    run->layout = sr_layout_read(&run->scratch, tree);
    run->edited = sr_edits_are_pending(&run->layout);
    run->code = sr_project_code_scan(&run->scratch, tree, &run->layout);
    sr_probe_tasks tasks = {run->wanted->to_record, run->wanted->cache_changes, run->code.files_that_write,
                            run->code.any_file_may_write};
    if (!sr_probe_install(tree, &tasks, &run->command) || !sr_backup_make(tree) || !note_start(run) ||
        (run->wanted->to_record && !sr_file_api_place(tree, SR_QUERY_OF_ONE_RUN))) {
        return fail_to_write(run, errno);
    }
    run->snapshot = sr_snapshot_take(&run->scratch, tree, &run->layout);
    int reason = sr_space_check(tree, &run->snapshot);
    if (reason != 0) {
        return fail_to_write(run, reason);
    }
    sr_left_model_set_aside(tree);
    return true;
}

/* Adds what the run that has just ended shows about the files that it wrote. */
static void collect_evidence(transaction *run) {
    const sr_tree *tree = run->tree;
    FILE *trace = fopen(sr_probe_trace_path(tree), "re");
    if (trace) {
        sr_trace_context context = {tree->source_directory, tree->build_directory,
                                    sr_cache_configurations(tree)};
        sr_writes_read(&run->scratch, trace, context, &run->evidence.writes);
        fclose(trace);
    }
    sr_stamp end = sr_probe_end_stamp(tree);
    if (end.size >= 0 && end.time < run->evidence.generating_since) {
        run->evidence.generating_since = end.time;
    }
}

/* CMake shares the lock, so that the next run waits for it even if we are killed. */
static sr_outcome run_cmake(transaction *run, const char *activity) {
    sr_tree *tree = run->tree;
    if (tree->progress) {
        tree->progress(activity);
    }
    fcntl(tree->lock, F_SETFD, 0);
    sr_outcome outcome = sr_process_run(tree->arena, &run->command);
    fcntl(tree->lock, F_SETFD, FD_CLOEXEC);
    if (tree->progress) {
        tree->progress(NULL);
    }
    collect_evidence(run);
    return outcome;
}

/* Runs CMake, and returns whether it did all that it was asked to. */
static bool configure(transaction *run) {
    sr_tree *tree = run->tree;
    sr_outcome outcome = run_cmake(run, run->wanted->activity);
    run->result.errors = outcome.errors;
    const char *changes = sr_probe_refused_changes(tree);
    if (changes) {
        return refuse_environment(run, changes);
    }
    int reason = sr_space_check(tree, &run->snapshot);
    if (reason != 0) {
        return fail_to_write(run, reason);
    }
    if (outcome.problem) {
        return fail(run, "cannot reconfigure '%s': CMake %s%s", tree->shown_path, outcome.problem,
                    sr_output_errors(tree->arena, outcome.errors));
    }
    if (sr_probe_end_stamp(tree).size < 0) {
        return fail(run,
                    "CMake did not run the probe in '%s' to its end; the project may set both "
                    "CMAKE_PROJECT_INCLUDE_BEFORE and CMAKE_PROJECT_%s_INCLUDE_BEFORE",
                    tree->shown_path, tree->project);
    }
    if (!sr_cache_read(tree)) {
        return false;
    }
    if (!tree->cache_is_whole) {
        return fail(run, "CMake could not write all of the cache of '%s'; is the disk full?",
                    tree->shown_path);
    }
    return true;
}

static bool a_search_has_changed(const transaction *run) {
    SR_EACH(entry, run->tree->cache.entries) {
        const char *old = sr_map_get(&run->old_cache, entry->key);
        if (old && sr_cache_is_search(run->tree, entry->key) && !sr_text_equal(old, entry->value)) {
            return true;
        }
    }
    return false;
}

/* Puts a lasting difference between the saved commands and the new ones into the tree's `last_trial`. To tell
   such a difference from a date or a random number, it runs CMake again, but only if there is any. */
static void compare_commands(transaction *run) {
    sr_tree *tree = run->tree;
    sr_arena *scratch = &run->scratch;
    sr_build_commands before = sr_comparison_read(scratch, tree, &run->snapshot, SR_COMMANDS_AS_SAVED);
    sr_build_commands after = sr_comparison_read(scratch, tree, &run->snapshot, SR_COMMANDS_AS_NOW);
    const char *difference = sr_build_commands_difference(scratch, &before, &after, NULL);
    if (difference && !sr_reconfigure_is_interrupted()) {
        sr_file_api_withdraw(tree, SR_QUERY_OF_ONE_RUN);
        sr_strings_append(tree->arena, &run->command.environment, sr_comparison_other_time(scratch));
        if (!run_cmake(run, "running CMake again, to see what changes at every configure").problem) {
            sr_build_commands again = sr_comparison_read(scratch, tree, &run->snapshot, SR_COMMANDS_AS_NOW);
            difference = sr_build_commands_difference(scratch, &before, &after, &again);
        }
    }
    if (!difference) {
        return;
    }
    bool may_be_environment = run->code.may_read_environment || a_search_has_changed(run);
    tree->last_trial.other_commands = sr_comparison_explain(tree, difference, may_be_environment);
    if (!may_be_environment) {
        tree->last_trial.certain_difference = sr_text_copy(tree->arena, difference);
    }
}

static sr_rewritten_files find_rewritten(transaction *run) {
    return sr_restore_find_rewritten(&run->scratch, &run->snapshot, &run->evidence);
}

/* Makes the next build run CMake before it does anything else. */
static void leave_regeneration_due(const transaction *run) {
    sr_stamp_advance(sr_cache_path(run->tree));
}

/* Puts back all that CMake has changed. Returns false if the cache's backup has to stay for the next run. */
static bool roll_back(transaction *run, sr_restore_scope scope) {
    sr_tree *tree = run->tree;
    if (!sr_backup_restore(tree)) {
        run->result.done = false;
        return sr_fail(tree->diagnostics, "cannot restore the cache of '%s' from %s: %s", tree->shown_path,
                       sr_probe_path(tree, ""), strerror(errno));
    }
    sr_file_api_withdraw(tree, SR_QUERY_OF_ONE_RUN); /* On a full disk, this makes room. */
    sr_left_model_restore(tree);
    bool restored = sr_restore_generated(&run->snapshot, scope);
    sr_rewritten_files files = find_rewritten(run);
    SR_EACH(file, files) {
        if (!sr_restore_rewritten(file)) {
            restored = false;
        }
    }
    if (!restored) {
        leave_regeneration_due(run);
        sr_diagnose(
            tree->diagnostics, SR_WARNING,
            "some files that CMake wrote in '%s' could not be put back, so the next build runs CMake first",
            tree->shown_path);
    }
    sr_cache_read(tree);
    return true;
}

/* Lets the results for an edited project stand, except for file times that changed for nothing. */
static void keep_results_of_edit(transaction *run) {
    /* A build under a preset would have regenerated in the preset's environment, which we did not have. */
    bool lacked_preset = run->wanted->purpose != SR_CHANGE && !run->tree->preset &&
                         run->code.may_read_environment && sr_preset_may_set_environment(run->tree);
    bool due_again = lacked_preset || (run->edited_meanwhile && !run->edited);
    SR_EACH(file, run->rewritten) {
        /* The user has changed this file since CMake last wrote it. Only their own build may overwrite that.
         */
        bool is_the_users = run->layout.generated.size >= 0 && file->saved->stamp.size >= 0 &&
                            file->saved->stamp.time > run->layout.generated.time;
        if (file->has_old_contents || is_the_users) {
            sr_restore_rewritten(file);
        }
        if (is_the_users && !file->has_old_contents) {
            due_again = true;
        }
    }
    if (due_again) {
        leave_regeneration_due(run);
    }
}

/* Lets a change to the cache stand with its new commands. Files that the last trial rewrote as well owe their
   new contents to the date or the environment and not to the change, so they are put back. So are all files
   after a change that has left the commands as they were. */
static void keep_cache_changes(transaction *run) {
    sr_restore_generated(&run->snapshot, SR_RESTORE_SCRIPTS);
    SR_EACH(file, run->rewritten) {
        if (file->has_old_contents || run->wanted->purpose == SR_CHANGE_IF_COMMANDS_STAY ||
            sr_map_find(&run->tree->last_trial.rewritten, file->saved->stamp.path)) {
            sr_restore_rewritten(file);
        }
    }
}

/* Whether the project was edited before or while CMake ran, so that what has changed is meant to change. */
static bool has_edits(transaction *run) {
    return run->edited || run->edited_meanwhile ||
           !sr_text_equal(run->globs, sr_globs_describe(&run->scratch, run->tree));
}

static bool commands_differ(transaction *run) {
    sr_arena *scratch = &run->scratch;
    sr_build_commands before = sr_comparison_read(scratch, run->tree, &run->snapshot, SR_COMMANDS_AS_SAVED);
    sr_build_commands after = sr_comparison_read(scratch, run->tree, &run->snapshot, SR_COMMANDS_AS_NOW);
    return sr_build_commands_difference(scratch, &before, &after, NULL) != NULL;
}

/* Looks at what a successful run of CMake has done, and returns whether it is what the caller wants. */
static bool is_acceptable(transaction *run) {
    sr_tree *tree = run->tree;
    run->rewritten = find_rewritten(run);
    run->edited_meanwhile =
        sr_edits_were_made_meanwhile(tree, &run->layout, run->result.start, run->rewritten);
    if (run->wanted->purpose == SR_CHANGE_IF_COMMANDS_STAY && !has_edits(run) && commands_differ(run)) {
        run->result.commands_differed = true;
        return false;
    }
    return !run->wanted->accept || run->wanted->accept(tree, run->wanted->context);
}

/* Decides what stays of a run that has been accepted. Returns false if the cache's backup has to stay. */
static bool finish(transaction *run) {
    sr_tree *tree = run->tree;
    if (is_trial(run)) {
        tree->last_trial = (sr_trial_findings){0};
    }
    if (has_edits(run)) {
        keep_results_of_edit(run);
        return true;
    }
    if (!is_trial(run)) {
        keep_cache_changes(run);
        return true;
    }
    SR_EACH(file, run->rewritten) {
        if (!file->has_old_contents) {
            sr_map_mark(tree->arena, &tree->last_trial.rewritten, file->saved->stamp.path);
        }
    }
    compare_commands(run);
    return roll_back(run, SR_RESTORE_ALL_AS_NEW);
}

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

bool sr_reconfigure_is_interrupted(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < SR_COUNT(ending_signals); i++) {
        if (sigismember(&pending, ending_signals[i])) {
            return true;
        }
    }
    return false;
}

/* Holds back the signals that would end the program, and returns the mask as it was. */
static sigset_t hold_signals(void) {
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    for (size_t i = 0; i < SR_COUNT(ending_signals); i++) {
        sigaddset(&held, ending_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return before;
}

sr_reconfigure_result sr_tree_reconfigure(sr_tree *tree, const sr_reconfiguration *reconfiguration) {
    transaction run = {.tree = tree, .wanted = reconfiguration};
    if (!sr_tree_lock(tree)) {
        return run.result;
    }
    sigset_t signals = hold_signals();
    bool cache_is_sound = true;
    if (prepare(&run)) {
        run.result.done = configure(&run) && is_acceptable(&run);
        if (run.result.done) {
            cache_is_sound = finish(&run);
        } else {
            cache_is_sound = roll_back(&run, SR_RESTORE_ALL_AS_OLD);
        }
    }
    sr_snapshot_discard(&run.snapshot);
    sr_left_model_discard(tree);
    sr_file_remove_tree(sr_probe_trace_path(tree));
    sr_arena_free(&run.scratch);
    sr_file_api_withdraw(tree, SR_QUERY_OF_ONE_RUN);
    if (cache_is_sound) {
        sr_backup_discard(tree);
    }
    sigprocmask(SIG_SETMASK, &signals, NULL);
    return run.result;
}

bool sr_reconfigure_report(const sr_tree *tree, sr_reconfigure_result result) {
    if (result.failure) {
        sr_fail(tree->diagnostics, "%s", result.failure);
    }
    return result.done;
}
