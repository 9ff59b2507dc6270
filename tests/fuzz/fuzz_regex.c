/* A regular expression on the first line, and a text after it. Both dialects are tried. */
#include <stdlib.h>
#include <string.h>

#include "lang/regex/regex.h"
#include "tests/fuzz/fuzz.h"

static void try_dialect(sr_arena *arena, const char *expression, const char *text, sr_regex_dialect dialect) {
    const char *problem = NULL;
    const sr_regex *regex = sr_regex_compile(arena, expression, dialect, &problem);
    if (!regex == !problem || !sr_text_equal(problem, sr_regex_check(arena, expression, dialect))) {
        abort();
    }
    if (!regex) {
        return;
    }
    /* An alternative that can never match must not change the answer. It may pass the limit of size. */
    const sr_regex *wider =
        sr_regex_compile(arena, sr_text_format(arena, "a^|%s", expression), dialect, &problem);
    bool answer = sr_regex_matches(regex, text);
    if (sr_regex_parts(regex) > SR_REGEX_MOST_PARTS || (wider && sr_regex_matches(wider, text) != answer)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    char *text = sr_text_slice(&arena, size ? (const char *)data : "", size);
    const char *expression = strsep(&text, "\n");
    try_dialect(&arena, expression, text ? text : "", SR_REGEX_POSIX);
    try_dialect(&arena, expression, text ? text : "", SR_REGEX_CMAKE);
    sr_arena_free(&arena);
    return 0;
}
