#include "lang/support/source.h"

#include <errno.h>
#include <string.h>

#include "lang/support/diagnostics.h"
#include "lang/support/utf8.h"

/* Makes `text` the source's text, and notes where its lines start. It rewrites `text` in place, so that every
   line ends in "\n" alone. It also removes a byte-order mark from the start of any line, where joining files
   with `cat` leaves one. */
static void split_into_lines(sr_arena *arena, sr_source *source, char *text) {
    size_t length = 0;
    SR_PUSH(arena, source->line_starts, 0);
    for (const char *at = text; *at; at++) {
        bool starts_line = length == 0 || text[length - 1] == '\n';
        if (starts_line && sr_text_starts(at, SR_UTF8_MARK)) {
            at += strlen(SR_UTF8_MARK) - 1;
        } else if (at[0] == '\r' && at[1] == '\n') {
            source->crlf = true;
        } else if (*at == '\r' || *at == '\n') {
            text[length++] = '\n';
            SR_PUSH(arena, source->line_starts, (uint32_t)length);
        } else {
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    source->text = text;
    source->length = length;
}

/* Does the work of sr_source_decode, and reports why the bytes are not text. */
static sr_source *decode(sr_arena *arena, const char *name, const char *bytes, size_t length,
                         sr_diagnostics *diagnostics) {
    sr_encoding encoding = sr_encoding_of(bytes, length);
    sr_buffer text = {.arena = arena};
    bool decoded = sr_encoding_decode(encoding, bytes, length, &text);
    if (!decoded && *encoding.mark) {
        sr_fail(diagnostics, "cannot read '%s' as the %s that its first bytes announce: %s; save it as UTF-8",
                name, encoding.charset, strerror(errno));
        return NULL;
    }
    if (!decoded || strlen(text.bytes) != text.length) {
        sr_fail(diagnostics, "'%s' holds NUL bytes, so it is not text; save it as UTF-8", name);
        return NULL;
    }
    sr_source *source = SR_NEW(arena, sr_source);
    source->name = name;
    source->encoding = encoding;
    split_into_lines(arena, source, text.bytes);
    return source;
}

sr_source *sr_source_decode(sr_arena *arena, const char *name, const char *bytes, size_t length) {
    sr_diagnostics unused = {.arena = arena};
    return decode(arena, name, bytes, length, &unused);
}

/* Reports why reading has just failed. */
static void report_unread(const char *name, size_t limit, sr_diagnostics *diagnostics) {
    if (errno == EFBIG) {
        sr_fail(diagnostics, "'%s' is larger than the limit of %zu MiB", name, limit >> 20);
    } else {
        sr_fail(diagnostics, "cannot read '%s': %s", name, sr_file_strerror(errno));
    }
}

sr_source *sr_source_read(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                          sr_diagnostics *diagnostics) {
    sr_arena scratch = {0};
    size_t length = 0;
    sr_source *source = NULL;
    const char *bytes = sr_file_read_as(&scratch, path, origin, limit, &length);
    if (bytes) {
        source = decode(arena, path, bytes, length, diagnostics);
    } else {
        report_unread(path, limit, diagnostics);
    }
    sr_arena_free(&scratch);
    return source;
}

sr_source *sr_source_read_input(sr_arena *arena, size_t limit, sr_diagnostics *diagnostics) {
    static const char name[] = "<stdin>";
    size_t length = 0;
    const char *bytes = sr_file_read_input(arena, limit, &length);
    if (!bytes) {
        report_unread(name, limit, diagnostics);
        return NULL;
    }
    return decode(arena, name, bytes, length, diagnostics);
}

bool sr_source_encode(const sr_source *original, const char *text, sr_buffer *bytes) {
    if (original->crlf) {
        text = sr_text_replace(bytes->arena, text, "\n", "\r\n");
    }
    return sr_encoding_encode(original->encoding, text, bytes);
}

sr_span sr_source_line(const sr_source *source, size_t line) {
    uint32_t start = source->line_starts.items[line - 1];
    uint32_t end = (uint32_t)source->length;
    if (line < source->line_starts.count) {
        end = source->line_starts.items[line] - 1;
    }
    return (sr_span){source, start, end - start};
}

/* This is a binary search for the last line that starts at or before the span. */
size_t sr_span_line(sr_span span) {
    size_t low = 0;
    size_t high = span.source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (span.source->line_starts.items[middle] <= span.offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low + 1;
}

size_t sr_span_column(sr_span span) {
    uint32_t start = span.source->line_starts.items[sr_span_line(span) - 1];
    return sr_utf8_count(span.source->text + start, span.offset - start) + 1;
}

const char *sr_span_text(sr_arena *arena, sr_span span) {
    return sr_text_slice(arena, span.source->text + span.offset, span.length);
}

const char *sr_span_place(sr_arena *arena, sr_span span) {
    return sr_text_format(arena, "%s:%zu", span.source->name, sr_span_line(span));
}

sr_span sr_span_join(sr_span first, sr_span last) {
    return (sr_span){first.source, first.offset, last.offset + last.length - first.offset};
}
