/* `profile` applies a plan, and then builds, runs and tunes in rounds until little overhead is left. */
#include <errno.h>
#include <inttypes.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/cli/command.h"
#include "runtime/cli/terminal.h"
#include "runtime/cli/tuned_plan.h"
#include "runtime/measure/screen.h"
#include "runtime/system/quote.h"
#include "runtime/system/replay.h"

enum { DEFAULT_RUNS = 3, MOST_RUNS = 100, MOST_BUILDS = 3 };

static const sr_cli_option runs_option = {
    .name = "runs", .value_name = "N", .help = "run the command at most N times; 3 by default"};
static const sr_cli_option trace_option = {.name = "trace", .help = "let the last run write a trace"};

typedef struct {
    sr_invocation *invocation;
    sr_diagnostics *diagnostics;
    sr_command command;
    long most_runs;
    bool wants_trace;
    sr_replay input;

    long runs; /* How many have been started. */
    sr_run_plan plan;
    sr_results results;   /* Those of the last run. */
    sr_profiles profiles; /* The same, after they have been read. */
    sr_strings remarks;   /* Those of all tunings. */
} rounds;

static bool read_options(rounds *state) {
    const sr_command_line *line = &state->invocation->line;
    const char *value = sr_cli_value(line, &runs_option);
    state->wants_trace = sr_cli_has(line, &trace_option);
    state->most_runs = DEFAULT_RUNS;
    if (!value) {
        return true;
    }
    char *end = NULL;
    state->most_runs = strtol(value, &end, 10);
    if (*end || state->most_runs < 1 || state->most_runs > MOST_RUNS) {
        return sr_fail(state->diagnostics, "--runs takes a number from 1 to %d, not '%s'", MOST_RUNS, value);
    }
    return true;
}

/* The build and the command print as they go, so what we say between them cannot wait for the end. */
static void say_now(rounds *state, const char *text) {
    sr_diagnose(state->diagnostics, SR_NOTE, "%s", text);
    sr_terminal_flush_messages(state->diagnostics);
}

static sr_exit_status build_once(rounds *state) {
    sr_tree *tree = state->invocation->session.tree;
    const char *cmake = sr_tree_cmake(tree);
    sr_applied_request request;
    if (!cmake || !sr_applied_read_request(tree, &request)) {
        return SR_UNUSABLE;
    }
    sr_command command = {0};
    SR_PUSH(tree->arena, command.arguments, cmake);
    SR_PUSH(tree->arena, command.arguments, "--build");
    SR_PUSH(tree->arena, command.arguments, tree->build_directory);
    if (request.options.config) {
        SR_PUSH(tree->arena, command.arguments, "--config");
        SR_PUSH(tree->arena, command.arguments, request.options.config);
    }
    sr_ending ending = sr_foreground_run(tree->arena, &command, (sr_strings){0});
    if (ending.status != 0 || ending.interrupted) {
        sr_fail(state->diagnostics, "the build has failed, so the command was not run");
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

/* What a link finds in its objects may change how they are to be compiled, which takes another build. If
   something still lags after the last one, the measurement warns of it. */
static sr_exit_status build(rounds *state) {
    sr_arena *arena = state->diagnostics->arena;
    for (int builds = 1;; builds++) {
        sr_exit_status status = build_once(state);
        if (status == SR_DONE) {
            status = sr_running_read_plan(state->invocation, &state->plan);
        }
        if (status != SR_DONE || builds == MOST_BUILDS ||
            sr_run_plan_lagging(arena, &state->plan, (sr_runnables){0}).count == 0) {
            return status;
        }
    }
}

static sr_exit_status fail_for_input(const rounds *state) {
    sr_fail(state->diagnostics, "cannot keep standard input for each run: %s; give it as a file, with '<'",
            strerror(errno));
    return SR_UNUSABLE;
}

/* Builds, runs the command, and reads its profiles. */
static sr_exit_status measure(rounds *state, bool traces) {
    sr_arena *arena = state->diagnostics->arena;
    sr_exit_status status = build(state);
    if (status != SR_DONE) {
        return status;
    }
    sr_measurement run = {.plan = &state->plan, .diagnostics = state->diagnostics, .command = state->command};
    if (traces) {
        SR_PUSH(arena, run.command.environment, SR_EXPERIMENT_TRACING);
    }
    if (!sr_replay_begin_run(&state->input)) {
        return fail_for_input(state);
    }
    state->runs++;
    say_now(state, sr_text_format(arena, "run %ld of at most %ld", state->runs, state->most_runs));
    status = sr_running_measure(state->invocation, &run);
    if (!sr_replay_end_run(&state->input)) {
        return fail_for_input(state);
    }
    if (status != SR_DONE) {
        return status;
    }
    if (run.ending.interrupted) {
        sr_fail(state->diagnostics, "interrupted");
        return SR_ANSWER_IS_NO;
    }
    if (run.results.profiles.count == 0) {
        sr_fail(state->diagnostics, "the run left a trace, but no profile; switch profiling back on");
        return SR_ANSWER_IS_NO;
    }
    state->results = run.results;
    state->profiles = (sr_profiles){0};
    if (!sr_profiles_read(state->plan.scorep_program, run.results.profiles, run.ending.cpu_seconds,
                          &state->profiles, state->diagnostics)) {
        return SR_UNUSABLE;
    }
    return SR_DONE;
}

static bool has_little_overhead(const rounds *state) {
    return sr_profiles_longest(state->profiles)->overhead.overhead <= SR_LITTLE_OVERHEAD;
}

/* Tunes by the last run, and sets `*reduces` if the next one will record less. */
static sr_exit_status tune(rounds *state, bool *reduces) {
    sr_arena *arena = state->diagnostics->arena;
    sr_tuning tuning;
    sr_exit_status status =
        sr_tuned_plan_renew(state->invocation, &state->plan, state->profiles,
                            sr_tuned_plan_folder(state->invocation->session.tree), &tuning);
    if (status != SR_DONE) {
        return status;
    }
    *reduces = sr_tuning_reduces(&tuning);
    sr_strings_append(arena, &state->remarks, tuning.remarks);
    double overhead = sr_profiles_longest(state->profiles)->overhead.overhead;
    const char *more = "no more functions";
    if (tuning.filtered.count > 0) {
        more = sr_text_format(arena, "%zu more function%s", tuning.filtered.count,
                              sr_text_plural(tuning.filtered.count));
    }
    say_now(state, sr_text_format(arena, "the estimated overhead was %s, and %s can be filtered",
                                  sr_screen_overhead(arena, overhead), more));
    return SR_DONE;
}

/* Nothing is tuned after the last run, so the plan is the one that made the profile which is shown. A trace
   takes the last run, and needs a tuning before it for its memory. */
static sr_exit_status make_rounds(rounds *state) {
    bool is_lean = false;
    for (;;) {
        bool is_last = is_lean || state->runs + 1 == state->most_runs;
        sr_exit_status status = measure(state, is_last && state->wants_trace);
        if (status != SR_DONE || is_last || (has_little_overhead(state) && !state->wants_trace)) {
            return status;
        }
        bool reduces = false;
        status = tune(state, &reduces);
        is_lean = !reduces || has_little_overhead(state);
        if (status != SR_DONE || (is_lean && !state->wants_trace)) {
            return status;
        }
    }
}

/* Returns the functions in the filter that the run has really gone without. A filter of the user's own may
   have taken its place at run time. */
static sr_regions left_out(sr_arena *arena, const char *folder, const sr_profile *profile) {
    sr_map measured = {0};
    SR_EACH(region, profile->score.regions) {
        sr_map_mark(arena, &measured, sr_quote(arena, sr_quote_terminal, region->name));
    }
    sr_regions listed = sr_tuning_all_filtered(arena, folder);
    sr_regions absent = {0};
    SR_EACH(region, listed) {
        if (!sr_map_find(&measured, region->name)) {
            SR_PUSH(arena, absent, *region);
        }
    }
    return absent;
}

static void write_overhead(sr_buffer *out, const rounds *state, const sr_profile *profile) {
    sr_arena *arena = out->arena;
    const char *folder = sr_tuned_plan_folder(state->invocation->session.tree);
    sr_filter_use use = sr_tuning_filter_use(arena, &state->plan, folder);
    sr_regions filtered = {0};
    if (use != SR_FILTER_UNUSED) {
        filtered = left_out(arena, folder, profile);
    }
    sr_screen_write_functions(out, "Filtered", filtered);
    if (filtered.count > 0) {
        sr_buffer_print(out, "  by the files in %s\n", sr_experiment_show(arena, folder));
    }
    SR_EACH(remark, state->remarks) {
        sr_buffer_print(out, "%s\n", *remark);
    }
    double overhead = profile->overhead.overhead;
    if (use == SR_FILTER_AT_RUN_TIME) {
        overhead = sr_overhead_with_hooks(profile->score.regions, profile->cpu_seconds, filtered);
    }
    sr_buffer_print(out, "Estimated overhead: %s\n", sr_screen_overhead(arena, overhead));
    if (overhead - profile->overhead.overhead > SR_LITTLE_OVERHEAD) {
        sr_buffer_add(
            out,
            "  This compiler cannot filter, so the filtered functions still cost time. Leave their files\n"
            "  plain with `skip source`, or use a Score-P with a compiler plug-in.\n");
    }
    if (has_little_overhead(state)) {
        return;
    }
    if (profile->overhead.to_filter.count > 0 && state->runs == state->most_runs) {
        sr_buffer_add(out, "  More can be filtered: run this command again, or with more --runs.\n");
    }
    SR_EACH(type, profile->overhead.costly_types) {
        sr_buffer_print(out, "  Short %s regions, which no filter can remove, are a good part of it.\n",
                        *type);
    }
}

static void write_closing_screen(sr_buffer *out, const rounds *state) {
    sr_arena *arena = out->arena;
    const sr_profile *profile = sr_profiles_longest(state->profiles);
    const char *path = sr_experiment_show(arena, profile->path);
    sr_buffer_add_char(out, '\n');
    sr_screen_write_times(out, profile->score.regions);
    write_overhead(out, state, profile);
    if (state->profiles.count > 1) {
        sr_buffer_print(out, "This is the longest of %zu profiles.\n", state->profiles.count);
    }
    sr_buffer_print(out, "Profile: %s\n  View it with: cube %s\n", path, path);
    if (state->results.traces.count > 0) {
        sr_buffer_print(out, "Trace: %s\n", sr_running_list_paths(arena, state->results.traces));
    }
}

static sr_exit_status profile(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    rounds state = {.invocation = invocation, .diagnostics = session->diagnostics};
    invocation->out_comes_last = true;
    if (!read_options(&state) || !sr_running_take_command(invocation, &state.command)) {
        return SR_UNUSABLE;
    }
    if (!sr_replay_open(&state.input)) {
        return fail_for_input(&state);
    }
    if (state.most_runs > 1) {
        say_now(&state, sr_text_format(
                            session->arena,
                            "the command may run more than once, up to %ld times, with a build before each",
                            state.most_runs));
    }
    sr_exit_status status = sr_running_apply(invocation, &invocation->request, SR_READ_SURROUNDINGS_ANEW);
    if (status == SR_DONE) {
        status = sr_running_read_plan(invocation, &state.plan);
    }
    if (status == SR_DONE) {
        status = make_rounds(&state);
    }
    if (status == SR_DONE) {
        write_closing_screen(&invocation->out, &state);
    }
    sr_replay_close(&state.input);
    return status;
}

const sr_cli_command sr_cli_profile = {
    .name = "profile",
    .summary = "Apply, build, run and tune, and show where the time goes",
    .operands = "BUILD -- COMMAND...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .own_options = {&runs_option, &trace_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = profile,
};
