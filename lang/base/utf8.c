#include "lang/base/utf8.h"

size_t sr_utf8_read(const char *text, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)text[0];
    *character = first;
    if (first < 0xC2 || first > 0xF4) {
        return 1;
    }
    size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t value = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 1;
    }
    *character = value;
    return length;
}

void sr_utf8_write(sr_buffer *buffer, uint32_t character) {
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    sr_buffer_add_char(buffer, (char)(lead[following] | character >> 6 * following));
    while (following--) {
        sr_buffer_add_char(buffer, (char)(0x80 | (character >> 6 * following & 0x3F)));
    }
}

size_t sr_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    uint32_t character = 0;
    for (size_t at = 0; at < length; at += sr_utf8_read(text + at, &character)) {
        count++;
    }
    return count;
}
