#include "runtime/launch/step_file.h"

#include "runtime/system/quote.h"

/* A step is one line of shell words: these, then the arguments, and then "--" and the path arguments if it
   has any. */
enum { FORMAT, VERSION, PROGRAM, FIXED_WORDS };

static const char format[] = "step-1";

const char *sr_step_file_format(sr_arena *arena, const sr_stored_step *step) {
    sr_strings words = {0};
    SR_PUSH(arena, words, format);
    SR_PUSH(arena, words, step->scorep_version);
    SR_PUSH(arena, words, step->scorep_program);
    sr_strings_append(arena, &words, step->arguments);
    if (step->path_arguments.count > 0) {
        SR_PUSH(arena, words, "--");
        sr_strings_append(arena, &words, step->path_arguments);
    }
    return sr_text_format(arena, "%s\n", sr_quote_command(arena, words));
}

bool sr_step_file_parse(sr_arena *arena, const char *text, sr_stored_step *step) {
    sr_strings words = {0};
    if (!sr_text_ends(text, "\n") || !sr_quote_split(arena, text, &words) || words.count < FIXED_WORDS ||
        !sr_text_equal(words.items[FORMAT], format)) {
        return false;
    }
    *step = (sr_stored_step){.scorep_program = words.items[PROGRAM], .scorep_version = words.items[VERSION]};
    sr_strings *list = &step->arguments;
    for (size_t i = FIXED_WORDS; i < words.count; i++) {
        if (sr_text_equal(words.items[i], "--")) {
            list = &step->path_arguments;
        } else {
            SR_PUSH(arena, *list, words.items[i]);
        }
    }
    return true;
}
