#include "lang/base/buffer.h"

#include <stdio.h>
#include <string.h>

/* Returns the end of the text, with room for `extra` bytes and a terminator. */
static char *reserve(sr_buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        char *larger = SR_NEW_ARRAY(buffer->arena, char, buffer->capacity);
        buffer->bytes = buffer->bytes ? memcpy(larger, buffer->bytes, buffer->length) : larger;
    }
    return buffer->bytes + buffer->length;
}

void sr_buffer_add_bytes(sr_buffer *buffer, const char *bytes, size_t length) {
    char *end = reserve(buffer, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    buffer->length += length;
}

void sr_buffer_add(sr_buffer *buffer, const char *text) {
    sr_buffer_add_bytes(buffer, text, strlen(text));
}

void sr_buffer_add_char(sr_buffer *buffer, char character) {
    sr_buffer_add_bytes(buffer, &character, 1);
}

void sr_buffer_vprint(sr_buffer *buffer, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    /* The test keeps gcc from imagining a null format when it builds with a sanitizer. */
    int length = format ? vsnprintf(brief, sizeof brief, format, again) : -1;
    va_end(again);
    if (length >= (int)sizeof brief) {
        vsnprintf(reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        buffer->length += (size_t)length;
    } else if (length >= 0) {
        sr_buffer_add_bytes(buffer, brief, (size_t)length);
    }
}

void sr_buffer_print(sr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sr_buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

const char *sr_buffer_text(const sr_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}
