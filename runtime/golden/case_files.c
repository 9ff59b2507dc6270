#include "runtime/golden/case_files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/quote.h"

enum { MAX_CASE_FILE_BYTES = 64 << 20 };

const char *sr_case_file_read(const char *path, sr_diagnostics *diagnostics) {
    if (!sr_file_exists(path)) {
        return "";
    }
    const sr_source *source =
        sr_source_read(diagnostics->arena, path, SR_FILE_FOUND, MAX_CASE_FILE_BYTES, diagnostics);
    if (!source) {
        return NULL;
    }
    return source->text;
}

static bool is_comment(const char *line) {
    return line[strspn(line, " \t")] == '#';
}

sr_strings sr_case_file_lines(sr_arena *arena, const char *text) {
    sr_strings lines = sr_text_split(arena, text, "\n");
    sr_strings kept = {0};
    SR_EACH(line, lines) {
        size_t length = strlen(*line);
        while (length > 0 && isspace((unsigned char)(*line)[length - 1])) {
            length--;
        }
        if (length > 0 && !is_comment(*line)) {
            SR_PUSH(arena, kept, sr_text_slice(arena, *line, length));
        }
    }
    return kept;
}

bool sr_case_file_read_words(const char *path, sr_strings *words, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *text = sr_case_file_read(path, diagnostics);
    if (!text) {
        return false;
    }
    const char *without_comments = sr_strings_join(arena, sr_case_file_lines(arena, text), "\n");
    if (!sr_quote_split(arena, sr_text_replace(arena, without_comments, "\\\n", " "), words)) {
        return sr_fail(diagnostics, "a quote is left open in '%s'", path);
    }
    return true;
}

bool sr_case_file_rewrite(const char *path, const char *old_text, sr_strings lines,
                          sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_buffer text = {.arena = arena};
    sr_strings old_lines = sr_text_split(arena, old_text, "\n");
    SR_EACH(line, old_lines) {
        if (is_comment(*line)) {
            sr_buffer_print(&text, "%s\n", *line);
        }
    }
    sr_buffer_print(&text, "%s\n", sr_strings_join(arena, lines, "\n"));
    if (!sr_file_write(path, text.bytes, text.length)) {
        return sr_fail(diagnostics, "cannot write '%s': %s", path, strerror(errno));
    }
    return true;
}
