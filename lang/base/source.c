#include "lang/base/source.h"

#include <errno.h>
#include <string.h>

#include "lang/base/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, FIRST_PAIRED = 0x10000 };

/* UTF-16 without a mark shows itself by the zero half of its first character. */
static sr_encoding detect_encoding(const unsigned char *bytes, size_t length) {
    if (length >= 3 && bytes[0] == 0xEF && bytes[1] == 0xBB && bytes[2] == 0xBF) {
        return SR_ENCODING_UTF8_BOM;
    }
    if (length < 2 || length % 2 != 0) {
        return SR_ENCODING_PLAIN;
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])) {
        return SR_ENCODING_UTF16_LE;
    }
    return (bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]) ? SR_ENCODING_UTF16_BE
                                                                             : SR_ENCODING_PLAIN;
}

static uint32_t read_unit(const unsigned char *bytes, sr_encoding encoding) {
    return encoding == SR_ENCODING_UTF16_LE ? bytes[0] | (uint32_t)bytes[1] << 8
                                            : bytes[1] | (uint32_t)bytes[0] << 8;
}

static void decode_utf16(sr_buffer *text, const unsigned char *bytes, size_t length, sr_encoding encoding) {
    for (size_t at = 0; at < length; at += 2) {
        uint32_t character = read_unit(bytes + at, encoding);
        uint32_t next = at + 2 < length ? read_unit(bytes + at + 2, encoding) : 0;
        if ((character & 0xFC00) == HIGH_SURROGATE && (next & 0xFC00) == LOW_SURROGATE) {
            character = FIRST_PAIRED + ((character & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        sr_utf8_write(text, character);
    }
}

/* Rewrites `text` in place. A byte-order mark goes from the start of any line, where `cat` leaves it. */
static void take_lines(sr_arena *arena, sr_source *source, char *text) {
    size_t length = 0;
    SR_PUSH(arena, source->line_starts, 0);
    for (const char *at = text; *at; at++) {
        if (*at == '\xEF' && (length == 0 || text[length - 1] == '\n') &&
            sr_text_starts(at, "\xEF\xBB\xBF")) {
            at += 2;
        } else if (*at == '\r' && at[1] == '\n') {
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

sr_source *sr_source_decode(sr_arena *arena, const char *name, const char *bytes, size_t length) {
    sr_source *source = SR_NEW(arena, sr_source);
    source->name = name;
    source->encoding = detect_encoding((const unsigned char *)bytes, length);
    bool wide = source->encoding >= SR_ENCODING_UTF16_LE;
    sr_buffer text = {.arena = arena};
    sr_buffer_add_bytes(&text, bytes, wide ? 0 : length);
    if (wide) {
        decode_utf16(&text, (const unsigned char *)bytes, length, source->encoding);
    }
    if (strlen(text.bytes) != text.length) {
        return NULL;
    }
    take_lines(arena, source, text.bytes);
    return source;
}

sr_source *sr_source_read(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                          const char **problem) {
    sr_arena scratch = {0};
    size_t length = 0;
    const char *bytes = sr_file_read_as(&scratch, path, origin, limit, &length);
    int reason = errno;
    sr_source *source = bytes ? sr_source_decode(arena, path, bytes, length) : NULL;
    if (!bytes && reason == EFBIG) {
        *problem = sr_text_format(arena, "'%s' is larger than the limit of %zu MiB", path, limit >> 20);
    } else if (!bytes) {
        *problem = sr_text_format(arena, "cannot read '%s': %s", path, sr_file_strerror(reason));
    } else if (!source) {
        *problem = sr_text_format(arena, "'%s' holds NUL bytes, so it is not text; save it as UTF-8", path);
    }
    sr_arena_free(&scratch);
    return source;
}

static void write_unit(sr_buffer *bytes, uint32_t unit, sr_encoding encoding) {
    bool little = encoding == SR_ENCODING_UTF16_LE;
    sr_buffer_add_char(bytes, (char)(little ? unit : unit >> 8));
    sr_buffer_add_char(bytes, (char)(little ? unit >> 8 : unit));
}

sr_buffer sr_source_encode(sr_arena *arena, const sr_source *like, const char *text) {
    sr_buffer bytes = {.arena = arena};
    text = like->crlf ? sr_text_replace(arena, text, "\n", "\r\n") : text;
    if (like->encoding < SR_ENCODING_UTF16_LE) {
        sr_buffer_print(&bytes, "%s%s", like->encoding == SR_ENCODING_UTF8_BOM ? "\xEF\xBB\xBF" : "", text);
        return bytes;
    }
    write_unit(&bytes, BYTE_ORDER_MARK, like->encoding);
    while (*text) {
        uint32_t character = 0;
        text += sr_utf8_read(text, &character);
        if (character >= FIRST_PAIRED) {
            write_unit(&bytes, HIGH_SURROGATE | (character - FIRST_PAIRED) >> 10, like->encoding);
            character = LOW_SURROGATE | (character & 0x3FF);
        }
        write_unit(&bytes, character, like->encoding);
    }
    return bytes;
}

size_t sr_span_line(sr_span span) {
    size_t low = 0;
    size_t high = span.source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(span.source->line_starts.items[middle] <= span.offset ? &low : &high) = middle;
    }
    return low + 1;
}

size_t sr_span_column(sr_span span) {
    uint32_t start = span.source->line_starts.items[sr_span_line(span) - 1];
    return sr_utf8_count(span.source->text + start, span.offset - start) + 1;
}

sr_span sr_source_line(const sr_source *source, size_t line) {
    uint32_t start = source->line_starts.items[line - 1];
    size_t end = line < source->line_starts.count ? source->line_starts.items[line] - 1 : source->length;
    return (sr_span){source, start, (uint32_t)end - start};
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
