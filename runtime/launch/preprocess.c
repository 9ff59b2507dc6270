#include "runtime/launch/preprocess.h"

#include "lang/support/file.h"
#include "runtime/system/process.h"
#include "runtime/system/quote.h"

bool sr_preprocess_lacks_usual_flag(const sr_launch *launch) {
    sr_strings words = sr_launch_expand(launch->arena, launch->words);
    return launch->language == SR_FORTRAN && !sr_strings_have(words, "-c") && !sr_strings_have(words, "-E");
}

/* Adds the flags that make the macros for marking regions expand. Reports and returns false on failure. */
static bool add_user_flags(const sr_launch *launch, sr_strings *words) {
    sr_arena *arena = launch->arena;
    sr_command query = {0};
    SR_PUSH(arena, query.arguments, sr_text_format(arena, "%s-config", launch->step.scorep_program));
    SR_PUSH(arena, query.arguments, "--user");
    SR_PUSH(arena, query.arguments, "--cppflags=fortran");
    sr_outcome answer = sr_process_run(arena, &query);
    if (answer.problem) {
        return sr_fail(launch->diagnostics, "%s %s\n%s", query.arguments.items[0], answer.problem,
                       answer.errors);
    }
    sr_quote_split(arena, answer.output, words);
    return true;
}

int sr_preprocess_without_scorep(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    sr_strings command = {0};
    sr_strings_append(arena, &command, launch->front);
    SR_PUSH(arena, command, launch->compiler);
    sr_strings_append(arena, &command, launch->words);
    sr_strings_append(arena, &command, launch->step.flags);
    if (sr_strings_have(launch->step.arguments, "--user") && !add_user_flags(launch, &command)) {
        return SR_LAUNCH_FAILED;
    }
    return sr_launch_become(launch, command);
}
