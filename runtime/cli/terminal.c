#include "runtime/cli/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/report/messages.h"
#include "runtime/system/quote.h"

static bool has_terminal(void) {
    return isatty(STDERR_FILENO) && !sr_text_equal(getenv("TERM"), "dumb");
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return has_terminal() && !(refusal && *refusal);
}

/* It is overwritten with spaces, so that it needs no escape codes, and is cut to fit one line. */
void sr_terminal_progress(const char *activity) {
    enum { WIDTH = 78 };
    if (has_terminal()) {
        sr_arena arena = {0};
        const char *text =
            activity ? sr_text_format(&arena, "%s...", sr_quote(&arena, sr_quote_terminal, activity)) : "";
        fprintf(stderr, "\r%-*.*s\r", WIDTH, WIDTH, text);
        sr_arena_free(&arena);
    }
}

bool sr_terminal_result(const sr_buffer *result, bool is_data, sr_diagnostics *diagnostics) {
    const char *text = sr_buffer_text(result);
    text = is_data && !isatty(STDOUT_FILENO) ? text : sr_quote(diagnostics->arena, sr_quote_terminal, text);
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
           sr_fail(diagnostics, "cannot write the output: %s", strerror(errno));
}

void sr_terminal_messages(sr_diagnostics *diagnostics) {
    sr_buffer text = {.arena = diagnostics->arena};
    sr_messages_write(&text, diagnostics, wants_colour());
    fputs(sr_buffer_text(&text), stderr);
    diagnostics->list.count = 0;
}
