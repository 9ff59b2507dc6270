#include "runtime/measure/measurement.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/measure/environment.h"
#include "runtime/report/names.h"

enum { MOST_NAMES = 5 };

/* Returns the first of the plan's programs in each part of a command such as `mpirun -n 1 a : -n 3 b`. */
static sr_runnables programs_started_together(const sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    sr_strings words = run->command.arguments;
    sr_runnables programs = {0};
    size_t start = 0;
    for (size_t end = 0; end <= words.count; end++) {
        if (end < words.count && !sr_text_equal(words.items[end], ":")) {
            continue;
        }
        sr_strings part = {.items = words.items + start, .count = end - start};
        sr_runnables named = sr_run_plan_named_by(arena, run->plan, part);
        if (named.count > 0) {
            SR_PUSH(arena, programs, named.items[0]);
        }
        start = end + 1;
    }
    return programs;
}

/* Says how a program was built, as far as the globs ask. Two programs agree if they get the same text. */
static const char *describe_build(sr_arena *arena, const sr_runnable *program, sr_strings globs) {
    if (!program->instrumented) {
        return "is not instrumented";
    }
    sr_strings arguments = sr_strings_matching(arena, program->arguments, globs);
    if (arguments.count == 0) {
        return "has none of these arguments";
    }
    return sr_text_format(arena, "has %s", sr_strings_join(arena, arguments, " "));
}

static bool check_agreement(const sr_measurement *run, const sr_symptom *symptom, sr_runnables programs) {
    sr_arena *arena = run->diagnostics->arena;
    bool applies = false;
    SR_EACH(program, programs) {
        applies |= program->instrumented && sr_symptom_fits_arguments(symptom, program->arguments);
    }
    for (size_t i = 1; applies && i < programs.count; i++) {
        const char *first = describe_build(arena, &programs.items[0], symptom->differences);
        const char *other = describe_build(arena, &programs.items[i], symptom->differences);
        if (!sr_text_equal(first, other)) {
            return sr_fail(run->diagnostics, "the command was not started: '%s' %s, but '%s' %s\n%s",
                           programs.items[0].stored.target, first, programs.items[i].stored.target, other,
                           sr_symptom_advice(arena, symptom, run->plan->quoted_build));
        }
    }
    return true;
}

static bool use_new_directory(sr_measurement *run, const char *parent) {
    sr_arena *arena = run->diagnostics->arena;
    const char *directory = sr_experiment_new_name(arena, parent);
    if (!directory) {
        return sr_fail(run->diagnostics, "cannot find the folder '%s': %s", parent, sr_file_strerror(errno));
    }
    SR_PUSH(arena, run->command.environment, sr_text_format(arena, SR_EXPERIMENT_VARIABLE "=%s", directory));
    run->experiment = sr_experiment_begin(arena, directory);
    return true;
}

/* Unless somebody has named the directory, the run gets a new one. Score-P's own choice would be the same for
   all runs in a folder until they end, and would depend on the folder that the program starts in. */
static bool choose_directory(sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    const char *named = sr_process_variable(&run->command, SR_EXPERIMENT_VARIABLE);
    if (!named || !*named) {
        return use_new_directory(run, ".");
    }
    if (sr_experiment_is_other_folder(arena, named)) {
        sr_diagnose(run->diagnostics, SR_NOTE,
                    "%s has other files, and Score-P would rename it; the results go to a new folder inside",
                    sr_experiment_show(arena, named));
        return use_new_directory(run, named);
    }
    run->experiment = sr_experiment_begin(arena, named);
    return true;
}

static void warn_of_lag(const sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    sr_strings lagging = sr_run_plan_lagging(arena, run->plan, run->chosen);
    if (lagging.count > 0) {
        sr_diagnose(run->diagnostics, SR_WARNING,
                    "the build lags behind the plan for %s; run `cmake --build %s`",
                    sr_names_abridge(arena, lagging, MOST_NAMES), run->plan->quoted_build);
    }
}

bool sr_measurement_prepare(sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    sr_runnables together = programs_started_together(run);
    SR_EACH(symptom, run->plan->symptoms) {
        if (symptom->differences.count > 0 && !check_agreement(run, symptom, together)) {
            return false;
        }
    }
    if (run->chosen.count == 0) {
        run->chosen = sr_run_plan_named_by(arena, run->plan, run->command.arguments);
    }
    warn_of_lag(run);
    sr_strings variables = sr_environment_for_run(run->plan, run->chosen, run->diagnostics);
    sr_strings_append(arena, &variables, run->command.environment);
    run->command.environment = variables;
    return choose_directory(run);
}

void sr_measurement_run(sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    run->ending = sr_foreground_run(arena, &run->command, sr_symptoms_outputs(arena, run->plan->symptoms));
    run->results = sr_experiment_end(arena, &run->experiment);
}

static sr_observation observe(const sr_measurement *run) {
    sr_observation observation = {.states = SR_STATE_FAILED,
                                  .outputs = run->ending.seen,
                                  .has_result = run->results.profiles.count + run->results.traces.count > 0};
    if (run->ending.status == 0) {
        observation.states = SR_STATE_SUCCEEDED;
    }
    if (observation.has_result || run->results.unfinished > 0) {
        observation.states |= SR_STATE_BEGUN;
    } else {
        observation.states |= SR_STATE_NOT_BEGUN;
    }
    sr_runnables suspects = run->chosen;
    if (suspects.count == 0) {
        suspects = run->plan->runnables;
    }
    SR_EACH(runnable, suspects) {
        sr_strings_append(run->diagnostics->arena, &observation.arguments, runnable->arguments);
    }
    return observation;
}

/* Returns the name of a program that the command names, if the plan leaves all of those plain. */
static const char *plain_program(const sr_measurement *run) {
    SR_EACH(runnable, run->chosen) {
        if (runnable->instrumented) {
            return NULL;
        }
    }
    if (run->chosen.count == 0) {
        return NULL;
    }
    return run->chosen.items[0].stored.target;
}

static void report_no_result(const sr_measurement *run) {
    sr_arena *arena = run->diagnostics->arena;
    const char *how = "succeeded, but";
    if (run->ending.signal) {
        how = sr_text_format(arena, "was ended by signal %d (%s), and", run->ending.signal,
                             strsignal(run->ending.signal));
    } else if (run->ending.status != 0) {
        how = sr_text_format(arena, "ended with status %d, and", run->ending.status);
    }
    sr_fail(run->diagnostics, "the command %s left no profile in %s", how,
            sr_experiment_show(arena, run->experiment.directory));
}

/* Whether what has run was built by another plan, as far as that is known. */
static bool has_run_old_build(const sr_measurement *run) {
    SR_EACH(runnable, run->chosen) {
        if (runnable->is_outdated) {
            return true;
        }
    }
    return run->plan->to_compile.count > 0;
}

static void advise(const sr_measurement *run, const sr_observation *observation) {
    sr_arena *arena = run->diagnostics->arena;
    /* The symptoms' advice is about changing the plan, which may hold the cure already. */
    if (!observation->has_result && has_run_old_build(run)) {
        sr_diagnose(
            run->diagnostics, SR_NOTE,
            "the plan has changed since the build. Run `cmake --build %s` before you look for another cause",
            run->plan->quoted_build);
        return;
    }
    /* A result that shows a symptom looks sound, and is not. */
    sr_severity severity = SR_NOTE;
    if (observation->has_result) {
        severity = SR_WARNING;
    }
    const char *plain = plain_program(run);
    sr_symptoms symptoms = sr_symptoms_find(arena, run->plan->symptoms, observation);
    if (plain && observation->outputs.count == 0 && (observation->states & SR_STATE_NOT_BEGUN)) {
        sr_diagnose(run->diagnostics, severity,
                    "the plan leaves '%s' plain; `scorep-rules status %s` shows its options", plain,
                    run->plan->quoted_build);
        return;
    }
    SR_EACH(symptom, symptoms) {
        sr_diagnose(run->diagnostics, severity, "%s",
                    sr_symptom_advice(arena, symptom, run->plan->quoted_build));
    }
}

int sr_measurement_diagnose(const sr_measurement *run) {
    if (run->ending.start_error) {
        sr_fail(run->diagnostics, "cannot run '%s': %s", run->command.arguments.items[0],
                strerror(run->ending.start_error));
        return run->ending.status;
    }
    sr_observation observation = observe(run);
    if (!observation.has_result) {
        report_no_result(run);
    } else if (run->results.unfinished > 0) {
        sr_diagnose(run->diagnostics, SR_WARNING,
                    "%zu of the command's measurements began, and left no profile", run->results.unfinished);
    }
    advise(run, &observation);
    if (run->ending.status == 0 && !observation.has_result) {
        return 1;
    }
    return run->ending.status;
}
