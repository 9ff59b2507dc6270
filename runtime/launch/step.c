#include "runtime/launch/step.h"

#include <string.h>

#include "lang/base/file.h"
#include "runtime/system/quote.h"

/* A step is one line of shell words: these, and then the arguments. */
enum { FORMAT, VERSION, PROGRAM, FIXED_WORDS };

static const char format[] = "step-1";

const char *sr_step_write(sr_arena *arena, const sr_stored_step *step) {
    sr_buffer line = {.arena = arena};
    sr_buffer_print(&line, "%s %s %s", format, sr_quote(arena, sr_quote_shell, step->scorep_version),
                    sr_quote(arena, sr_quote_shell, step->scorep_program));
    SR_EACH(argument, step->arguments) {
        sr_buffer_add_char(&line, ' ');
        sr_quote_shell(&line, *argument);
    }
    sr_buffer_add_char(&line, '\n');
    return sr_buffer_text(&line);
}

bool sr_step_read(sr_arena *arena, const char *text, sr_stored_step *step) {
    sr_strings words = {0};
    if (!sr_text_ends(text, "\n") || !sr_quote_split(arena, text, &words) || words.count < FIXED_WORDS ||
        !sr_text_equal(words.items[FORMAT], format)) {
        return false;
    }
    *step = (sr_stored_step){
        .scorep_program = words.items[PROGRAM],
        .scorep_version = words.items[VERSION],
        .arguments = {.items = words.items + FIXED_WORDS, .count = words.count - FIXED_WORDS},
    };
    return true;
}

const char *sr_step_named_file(const char *argument) {
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : "";
    return strpbrk(value, "./") && sr_file_exists(value) && !sr_file_is_directory(value) ? value : NULL;
}
