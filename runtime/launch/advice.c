#include "runtime/launch/advice.h"

#include <string.h>
#include <unistd.h>

#include "lang/support/path.h"
#include "runtime/stored/symptoms.h"
#include "runtime/system/process.h"
#include "runtime/system/quote.h"

static sr_symptoms possible_symptoms(const sr_launch *launch, sr_states state) {
    sr_symptoms all = sr_stored_symptoms_read(launch->arena, launch->plan);
    sr_symptoms possible = {0};
    SR_EACH(symptom, all) {
        if ((symptom->states & state) && sr_symptom_fits_arguments(symptom, launch->step.arguments)) {
            SR_PUSH(launch->arena, possible, *symptom);
        }
    }
    return possible;
}

/* Runs a command so that the build finds no output or depfile of it. */
static sr_outcome run_aside(sr_arena *arena, sr_strings words, const char *folder) {
    const char *object = sr_path_join(arena, folder, "trial.o");
    const char *depfile = sr_path_join(arena, folder, "trial.d");
    sr_command command = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (i > 0 && sr_text_equal(words.items[i - 1], "-o")) {
            word = object;
        } else if (i > 0 && sr_text_equal(words.items[i - 1], "-MF")) {
            word = depfile;
        }
        SR_PUSH(arena, command.arguments, word);
    }
    sr_outcome outcome = sr_process_run(arena, &command);
    unlink(object);
    unlink(depfile);
    return outcome;
}

/* Runs the failed command again to read what it says, and reports each symptom that shows below `heading`. */
static void report_symptoms(const sr_launch *launch, sr_states state, const char *folder,
                            const char *heading) {
    sr_arena *arena = launch->arena;
    sr_symptoms possible = possible_symptoms(launch, state);
    sr_outcome outcome = run_aside(arena, sr_launch_through_scorep(launch), folder);
    sr_observation observation = {.states = state, .arguments = launch->step.arguments};
    sr_strings texts = sr_symptoms_outputs(arena, possible);
    SR_EACH(text, texts) {
        if (strstr(outcome.errors, *text) || strstr(outcome.output, *text)) {
            SR_PUSH(arena, observation.outputs, *text);
        }
    }
    const char *build = sr_quote(arena, sr_quote_shell, sr_launch_build_directory(launch));
    sr_symptoms shown = sr_symptoms_find(arena, possible, &observation);
    SR_EACH(symptom, shown) {
        sr_fail(launch->diagnostics, "%s\n%s", heading, sr_symptom_advice(arena, symptom, build));
    }
}

void sr_launch_advise(const sr_launch *launch, sr_strings plain_words) {
    sr_arena *arena = launch->arena;
    if (possible_symptoms(launch, SR_STATE_COMPILING).count == 0 || !sr_strings_have(plain_words, "-o")) {
        return;
    }
    sr_strings plain = {0};
    SR_PUSH(arena, plain, launch->compiler);
    sr_strings_append(arena, &plain, plain_words);
    /* The flags that rules have added may be what fails. */
    sr_strings_append(arena, &plain, launch->step.flags);
    const char *folder = sr_launch_folder(launch);
    if (folder && !run_aside(arena, plain, folder).problem) {
        report_symptoms(launch, SR_STATE_COMPILING, folder, "this source compiles without Score-P");
    }
}

bool sr_launch_may_advise_on_link(const sr_launch *launch) {
    return possible_symptoms(launch, SR_STATE_LINKING).count > 0 && sr_strings_have(launch->words, "-o");
}

void sr_launch_advise_on_link(const sr_launch *launch) {
    const char *folder = sr_launch_folder(launch);
    if (folder) {
        report_symptoms(launch, SR_STATE_LINKING, folder, "this link has failed under Score-P");
    }
}
