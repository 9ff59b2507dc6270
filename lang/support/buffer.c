#include "lang/support/buffer.h"

#include <stdio.h>
#include <string.h>

/* Makes room for `extra` more bytes and a terminator, and returns the end of the text. The capacity at least
   doubles, so that many small additions take linear time. */
static char *reserve(sr_buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity *= 2;
        if (buffer->capacity < needed) {
            buffer->capacity = needed;
        }
        char *larger = SR_NEW_ARRAY(buffer->arena, char, buffer->capacity);
        if (buffer->bytes) {
            memcpy(larger, buffer->bytes, buffer->length);
        }
        buffer->bytes = larger;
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

/* Most results are short, and are formatted once, on the stack. For a longer one that first attempt only
   finds the length. */
void sr_buffer_vprint(sr_buffer *buffer, const char *format, va_list arguments) {
    /* This test keeps gcc from warning of a null format when it builds with a sanitizer. */
    if (!format) {
        return;
    }
    char attempt[256];
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(attempt, sizeof attempt, format, copy);
    va_end(copy);
    if (length >= (int)sizeof attempt) {
        vsnprintf(reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        buffer->length += (size_t)length;
    } else if (length >= 0) {
        sr_buffer_add_bytes(buffer, attempt, (size_t)length);
    }
}

void sr_buffer_print(sr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sr_buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

const char *sr_buffer_text(const sr_buffer *buffer) {
    if (!buffer->bytes) {
        return "";
    }
    return buffer->bytes;
}
