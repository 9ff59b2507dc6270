#include "tests/unit/expect_messages.h"

#include <string.h>

#include "runtime/report/messages.h"
#include "tests/unit/compiled.h"
#include "tests/unit/unit.h"

const char *messages_of(sr_arena *arena, const char *text) {
    sr_diagnostics diagnostics = {.arena = arena};
    compiled_rules(&diagnostics, (sr_strings){.items = &text, .count = 1});
    sr_buffer out = {.arena = arena};
    sr_messages_write(&out, &diagnostics, false);
    return sr_buffer_text(&out);
}

void expect_messages(sr_arena *arena, const char *text, const char *wanted) {
    const char *said = messages_of(arena, text);
    bool should_be_silent = *wanted == '\0';
    if (!strstr(said, wanted) || (should_be_silent && *said != '\0')) {
        fail_msg("for '%.200s', wanted '%s' but got:\n%s", text, wanted, said);
    }
}
