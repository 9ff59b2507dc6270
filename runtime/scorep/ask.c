#include "runtime/scorep/ask.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/scorep/summary.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10, MAX_TIMEOUT_SECONDS = 3600, MAX_REASON_LENGTH = 300 };

static unsigned timeout_seconds(void) {
    const char *setting = getenv("SCOREP_RULES_TIMEOUT");
    long seconds = setting ? strtol(setting, NULL, 10) : 0;
    if (seconds <= 0) {
        return DEFAULT_TIMEOUT_SECONDS;
    }
    if (seconds > MAX_TIMEOUT_SECONDS) {
        return MAX_TIMEOUT_SECONDS;
    }
    return (unsigned)seconds;
}

sr_outcome sr_ask_program(sr_arena *arena, const char *program, sr_strings arguments) {
    sr_command command = {.timeout = timeout_seconds()};
    SR_PUSH(arena, command.arguments, program);
    sr_strings_append(arena, &command.arguments, arguments);
    SR_PUSH(arena, command.environment, "LC_ALL=C");
    SR_PUSH(arena, command.environment, "PAGER=cat");
    sr_outcome outcome = sr_process_run(arena, &command);
    outcome.output = sr_summary_strip_colours(arena, outcome.output);
    outcome.errors = sr_summary_strip_colours(arena, outcome.errors);
    return outcome;
}

sr_outcome sr_ask_with_option(sr_arena *arena, const char *program, const char *option) {
    return sr_ask_program(arena, program, (sr_strings){.items = &option, .count = 1});
}

/* Returns the text of the first line that is marked as an error, or else the first line. The mark is looked
   for because warnings about deprecated options may come before the error. */
static const char *pick_error_line(sr_strings lines) {
    static const char error_mark[] = "ERROR: ";
    SR_EACH(line, lines) {
        const char *mark = strstr(*line, error_mark);
        if (mark) {
            return mark + strlen(error_mark);
        }
    }
    return lines.items[0];
}

const char *sr_ask_stated_reason(sr_arena *arena, const sr_outcome *outcome) {
    const char *printed = outcome->errors;
    if (!*printed) {
        printed = outcome->output;
    }
    sr_strings lines = sr_text_split(arena, printed, "\n");
    if (outcome->status < 0 || lines.count == 0) {
        return NULL;
    }
    return sr_text_format(arena, "%.*s", MAX_REASON_LENGTH, pick_error_line(lines));
}
