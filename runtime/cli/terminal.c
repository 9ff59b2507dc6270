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
    const char *no_colour = getenv("NO_COLOR");
    return has_terminal() && (!no_colour || !*no_colour);
}

void sr_terminal_show_progress(const char *activity) {
    enum { LINE_WIDTH = 78 };
    if (!has_terminal()) {
        return;
    }
    sr_arena arena = {0};
    const char *text = "";
    if (activity) {
        text = sr_text_format(&arena, "%s...", sr_quote(&arena, sr_quote_terminal, activity));
    }
    /* The text is padded or cut to one width, so that it covers the previous one without escape codes. */
    fprintf(stderr, "\r%-*.*s\r", LINE_WIDTH, LINE_WIDTH, text);
    sr_arena_free(&arena);
}

bool sr_terminal_print_output(const sr_buffer *output, bool is_data, sr_diagnostics *diagnostics) {
    const char *text = sr_buffer_text(output);
    size_t length = output->length;
    if (!is_data || isatty(STDOUT_FILENO)) {
        text = sr_quote(diagnostics->arena, sr_quote_terminal, text);
        length = strlen(text);
    }
    if (fwrite(text, 1, length, stdout) < length || fflush(stdout) == EOF) {
        return sr_fail(diagnostics, "cannot write the output: %s", strerror(errno));
    }
    return true;
}

void sr_terminal_flush_messages(sr_diagnostics *diagnostics) {
    sr_buffer text = {.arena = diagnostics->arena};
    sr_messages_write(&text, diagnostics, wants_colour());
    fputs(sr_buffer_text(&text), stderr);
    diagnostics->list.count = 0;
}
