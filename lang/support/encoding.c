#include "lang/support/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

sr_encoding sr_encoding_of(const char *bytes, size_t length) {
    static const sr_encoding marked[] = {
        {NULL, SR_UTF8_MARK}, {"UTF-16LE", "\xFF\xFE"}, {"UTF-16BE", "\xFE\xFF"}};
    for (size_t i = 0; i < SR_COUNT(marked); i++) {
        size_t mark_length = strlen(marked[i].mark);
        if (length >= mark_length && memcmp(bytes, marked[i].mark, mark_length) == 0) {
            return marked[i];
        }
    }
    /* Stored files in UTF-16 without a mark must keep opening. Their first character is ASCII, so one of its
       two bytes is NUL, which no other text holds. */
    if (length >= 2 && bytes[1] == '\0') {
        return (sr_encoding){"UTF-16LE", ""};
    }
    if (length >= 2 && bytes[0] == '\0') {
        return (sr_encoding){"UTF-16BE", ""};
    }
    return (sr_encoding){NULL, ""};
}

/* Appends the converted bytes to `out`. Between UTF-8 and UTF-16, the length can at most double. */
static bool convert(const char *from, const char *to, const char *bytes, size_t length, sr_buffer *out) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t room = 2 * length;
    char *converted = SR_NEW_ARRAY(out->arena, char, room);
    char *end = converted;
    char *input = (char *)bytes;
    bool succeeded = iconv(converter, &input, &length, &end, &room) != (size_t)-1;
    iconv_close(converter);
    if (!succeeded) {
        errno = EILSEQ;
        return false;
    }
    sr_buffer_add_bytes(out, converted, (size_t)(end - converted));
    return true;
}

bool sr_encoding_decode(sr_encoding encoding, const char *bytes, size_t length, sr_buffer *text) {
    bytes += strlen(encoding.mark);
    length -= strlen(encoding.mark);
    if (encoding.charset) {
        return convert(encoding.charset, "UTF-8", bytes, length, text);
    }
    sr_buffer_add_bytes(text, bytes, length);
    return true;
}

bool sr_encoding_encode(sr_encoding encoding, const char *text, sr_buffer *bytes) {
    sr_buffer_add(bytes, encoding.mark);
    if (encoding.charset) {
        return convert("UTF-8", encoding.charset, text, strlen(text), bytes);
    }
    sr_buffer_add(bytes, text);
    return true;
}
