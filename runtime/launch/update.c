#include "runtime/launch/update.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/launch/makefiles.h"
#include "runtime/launch/outputs.h"
#include "runtime/stored/basis.h"
#include "runtime/stored/folder.h"
#include "runtime/system/process.h"
#include "runtime/system/quote.h"

enum { LARGEST_NOTE = 16 << 20, MOST_RENEWALS = 5 };

static const char *path_of(const sr_launch *launch, const char *name) {
    return sr_path_join(launch->arena, launch->home, name);
}

static const char *read_note(const sr_launch *launch, const char *name) {
    return sr_file_read(launch->arena, path_of(launch, name), LARGEST_NOTE, NULL);
}

static const char *quoted_build(const sr_launch *launch) {
    return sr_quote(launch->arena, sr_quote_shell, sr_launch_build_directory(launch));
}

int sr_update_refuse(const sr_launch *launch, const char *reason) {
    sr_fail(
        launch->diagnostics,
        "%s\nrun `scorep-rules apply --keep %s`,\nor `scorep-rules apply --undo %s` to build without Score-P",
        reason, quoted_build(launch), quoted_build(launch));
    return SR_LAUNCH_FAILED;
}

void sr_update_refuse_without_program(const sr_launch *launch, const char *reason) {
    sr_fail(
        launch->diagnostics,
        "%s, and scorep-rules has been moved or removed\nput it into PATH and build again, or remove %s to "
        "build without Score-P",
        reason, sr_quote(launch->arena, sr_quote_shell, launch->home));
}

sr_strings sr_update_program(const sr_launch *launch) {
    const char *recorded = read_note(launch, SR_STORED_PROGRAM);
    const char *program = NULL;
    if (recorded) {
        program = sr_process_find(launch->arena, recorded);
    }
    if (!program) {
        program = sr_process_find(launch->arena, "scorep-rules");
    }
    sr_strings command = {0};
    if (program) {
        SR_PUSH(launch->arena, command, program);
        SR_PUSH(launch->arena, command, "in-build");
    }
    return command;
}

/* Returns a text that changes whenever the plan, one of its inputs or a file that it names is written. */
static const char *take_stamps(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    sr_strings paths = sr_table_words(arena, launch->plan, SR_PLAN_KEY_INPUTS);
    sr_strings_append(arena, &paths, sr_table_words(arena, launch->plan, SR_PLAN_KEY_NAMED_FILES));
    SR_PUSH(arena, paths, path_of(launch, SR_STORED_PLAN));
    return sr_stored_stamp_files(arena, paths);
}

static bool nothing_was_written(const sr_launch *launch) {
    return sr_stored_plan_is_for(launch->arena, launch->plan, sr_launch_build_directory(launch)) &&
           sr_text_equal(read_note(launch, "checked"), take_stamps(launch));
}

static bool plan_is_current(const sr_launch *launch) {
    return sr_stored_plan_is_current(launch->arena, launch->plan, sr_launch_build_directory(launch));
}

/* Whether the plan may be out of date, while there is no program to work out another. */
static bool is_left_with_last_plan(const sr_launch *launch) {
    return sr_stored_plan_is_for(launch->arena, launch->plan, sr_launch_build_directory(launch)) &&
           sr_update_program(launch).count == 0 && !plan_is_current(launch);
}

/* Reports and returns false if that last plan may no longer be right. Otherwise it only warns. */
static bool accept_last_plan(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char *basis = sr_stored_basis(arena, sr_launch_build_directory(launch),
                                        sr_table_words(arena, launch->plan, SR_PLAN_KEY_INPUTS));
    if (!sr_text_equal(basis, sr_table_word(arena, launch->plan, SR_PLAN_KEY_BASIS))) {
        sr_update_refuse_without_program(
            launch,
            "the plan for Score-P has to follow a change to the project's rules, targets, flags or options");
        return false;
    }
    fputs("scorep-rules: warning: the project has changed, but is built by its last plan for Score-P, since "
          "scorep-rules has been moved or removed\n  put it into PATH, so that the plan can follow\n",
          stderr);
    return true;
}

/* Has the program work out the plan by this `call`, and opens the new one. What the program prints is passed
   on, except after a failure if `hides_failure` is set. Reports and returns false on failure. */
static bool renew_plan(sr_launch *launch, const char *call, bool hides_failure) {
    sr_command command = {.arguments = sr_update_program(launch)};
    if (command.arguments.count == 0) {
        sr_update_refuse_without_program(launch, "there is no plan for Score-P yet");
        return false;
    }
    SR_PUSH(launch->arena, command.arguments, call);
    SR_PUSH(launch->arena, command.arguments, sr_launch_build_directory(launch));
    sr_outcome outcome = sr_process_run(launch->arena, &command);
    if (!outcome.problem || !hides_failure) {
        fprintf(stderr, "%s%s", outcome.errors, outcome.output);
    }
    if (outcome.problem) {
        return sr_fail(
            launch->diagnostics,
            "the plan for Score-P could not be worked out again: %s %s\nmend the cause and build again, "
            "or run `scorep-rules apply --undo %s` to build without Score-P",
            command.arguments.items[0], outcome.problem, quoted_build(launch));
    }
    sr_table_open(path_of(launch, SR_STORED_PLAN), &launch->plan);
    return true;
}

/* Makes the launch's plan current, and returns the stamps that it is current for. An input may change while
   the program runs, as the trees of a superbuild do to each other, so this tries again. Reports and returns
   NULL on failure. */
static const char *make_plan_current(sr_launch *launch, const char *call, bool hides_failure) {
    for (int renewals = 0;; renewals++) {
        const char *stamps = take_stamps(launch);
        if (plan_is_current(launch)) {
            return stamps;
        }
        if (renewals == MOST_RENEWALS ||
            (renewals > 0 && sr_file_exists(path_of(launch, SR_STORED_REGENERATE)))) {
            sr_fail(launch->diagnostics, "the plan for Score-P needs CMake to run first; run `cmake %s`",
                    quoted_build(launch));
            return NULL;
        }
        if (!renew_plan(launch, call, hides_failure)) {
            return NULL;
        }
    }
}

/* Has the program look at the evidence, with these arguments after `in-build`, and opens the plan again.
   Evidence must never stop a build, so this only warns of a failure. */
static void look_at_evidence(sr_launch *launch, const char *const *arguments, size_t count) {
    sr_strings command = sr_update_program(launch);
    const char *problem = "has been moved or removed; put it into PATH";
    if (command.count > 0) {
        sr_strings_append(launch->arena, &command,
                          (sr_strings){.items = (const char **)arguments, .count = count});
        sr_outcome outcome = sr_process_run(launch->arena, &(sr_command){.arguments = command});
        fprintf(stderr, "%s%s", outcome.errors, outcome.output);
        problem = outcome.problem;
    }
    if (problem) {
        fprintf(stderr,
                "scorep-rules: warning: the plan goes without what the code now calls and mentions, since "
                "scorep-rules %s\n",
                problem);
    }
    sr_table_open(path_of(launch, SR_STORED_PLAN), &launch->plan);
}

/* Brings the plan up to date with the words of the sources, if those are all that has changed. */
static void look_at_sources(sr_launch *launch) {
    sr_arena *arena = launch->arena;
    sr_strings sources = sr_table_words(arena, launch->plan, SR_PLAN_KEY_SOURCES);
    const char *stamp = sr_table_word(arena, launch->plan, SR_PLAN_KEY_SOURCES_STAMP);
    if (sources.count > 0 && !sr_text_equal(stamp, sr_stored_stamp_files(arena, sources)) &&
        plan_is_current(launch)) {
        const char *const arguments[] = {"sources", sr_launch_build_directory(launch)};
        look_at_evidence(launch, arguments, SR_COUNT(arguments));
    }
}

void sr_update_for_link_evidence(sr_launch *launch, sr_step_key key) {
    sr_strings unused;
    if (key.configuration && sr_table_find(launch->arena, launch->plan, SR_PLAN_KEY_EVIDENCE, &unused)) {
        const char *const arguments[] = {"link", sr_launch_build_directory(launch), key.configuration,
                                         key.target};
        look_at_evidence(launch, arguments, SR_COUNT(arguments));
    }
}

/* Does the step's work, and adds to `*made_due` how many commands must run again. Reports and returns false
   on failure. */
static bool update(sr_launch *launch, sr_update_time time, size_t *made_due) {
    /* The late step could only stop the build over a change. There the links notice it. */
    if (time != SR_UPDATE_LATE) {
        look_at_sources(launch);
    }
    if (nothing_was_written(launch)) {
        return true;
    }
    const char *stamps = ""; /* It matches nothing, so each build looks for the program again. */
    if (!is_left_with_last_plan(launch)) {
        stamps = make_plan_current(launch, "plan", time == SR_UPDATE_EARLY);
    } else if (!accept_last_plan(launch)) {
        return false;
    }
    if (!stamps) {
        return false;
    }
    if (!sr_outputs_remove_objects(launch, made_due) || !sr_outputs_renew_links(launch, made_due)) {
        return false;
    }
    if (time == SR_UPDATE_FOR_MAKE && !sr_makefiles_mark_targets(launch)) {
        return false;
    }
    /* Without this note, the next build only does the same again. */
    sr_stored_note(path_of(launch, "checked"), stamps);
    return true;
}

/* Gives a file the present time. */
static bool touch(const sr_launch *launch, const char *name) {
    return sr_launch_write(launch, path_of(launch, name), "");
}

int sr_update_run(sr_launch *launch, sr_update_time time) {
    size_t made_due = 0;
    bool updated = update(launch, time, &made_due);
    if (time == SR_UPDATE_EARLY && !updated) {
        *launch->diagnostics = (sr_diagnostics){.arena = launch->arena};
        sr_file_remove_tree(path_of(launch, "passed"));
        return 0;
    }
    if (time == SR_UPDATE_LATE && updated && made_due > 0) {
        updated =
            sr_fail(launch->diagnostics,
                    "the plan for Score-P has changed after Ninja had decided what to build; build again\n"
                    "Ninja can check the plan in time only without CMAKE_SUPPRESS_REGENERATION, and in a "
                    "folder whose path has no #, <, > or lone square bracket");
    }
    if (time == SR_UPDATE_LATE && updated) {
        updated = touch(launch, "passed");
    }
    return updated ? 0 : SR_LAUNCH_FAILED;
}

int sr_update_outputs(const sr_launch *launch) {
    size_t made_due = 0;
    if (!sr_outputs_remove_objects(launch, &made_due) || !sr_outputs_renew_links(launch, &made_due)) {
        return SR_LAUNCH_FAILED;
    }
    return 0;
}

sr_strings sr_update_outdated_targets(const sr_launch *launch) {
    if (nothing_was_written(launch)) {
        return (sr_strings){0};
    }
    return sr_outputs_outdated_targets(launch);
}

bool sr_update_before_link(sr_launch *launch) {
    size_t made_due = 0;
    if (nothing_was_written(launch) || plan_is_current(launch) || is_left_with_last_plan(launch)) {
        return true;
    }
    return make_plan_current(launch, "plan-for-link", false) && sr_outputs_renew_links(launch, &made_due);
}
