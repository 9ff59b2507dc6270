/* Questions to Score-P's programs and to compilers. */
#include <stdlib.h>
#include <string.h>

#include "runtime/scorep/state.h"

enum { DEFAULT_SECONDS = 10, MOST_SECONDS = 3600, LONGEST_REASON = 300 };

static unsigned patience(void) {
    const char *setting = getenv("SCOREP_RULES_TIMEOUT");
    long seconds = setting ? strtol(setting, NULL, 10) : 0;
    return seconds <= 0 ? DEFAULT_SECONDS : (unsigned)(seconds < MOST_SECONDS ? seconds : MOST_SECONDS);
}

sr_outcome sr_scorep_ask(sr_arena *arena, const char *program, sr_strings arguments) {
    sr_command command = {.timeout = patience()};
    SR_PUSH(arena, command.arguments, program);
    sr_strings_append(arena, &command.arguments, arguments);
    SR_PUSH(arena, command.environment, "LC_ALL=C");
    SR_PUSH(arena, command.environment, "PAGER=cat");
    sr_outcome outcome = sr_process_run(arena, &command);
    outcome.output = sr_summary_plain(arena, outcome.output);
    outcome.errors = sr_summary_plain(arena, outcome.errors);
    return outcome;
}

sr_outcome sr_scorep_ask_one(sr_arena *arena, const char *program, const char *argument) {
    return sr_scorep_ask(arena, program, (sr_strings){.items = &argument, .count = 1});
}

const char *sr_scorep_reason(sr_arena *arena, const sr_outcome *outcome) {
    sr_strings lines = sr_text_split(arena, *outcome->errors ? outcome->errors : outcome->output, "\n");
    if (outcome->status < 0 || lines.count == 0) {
        return outcome->problem;
    }
    /* Warnings about deprecated options may come first. */
    const char *reason = lines.items[0];
    SR_EACH(line, lines) {
        const char *mark = strstr(*line, "ERROR: ");
        if (mark) {
            reason = mark + strlen("ERROR: ");
            break;
        }
    }
    return sr_text_format(arena, "%.*s", LONGEST_REASON, reason);
}
