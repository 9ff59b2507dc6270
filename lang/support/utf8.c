#include "lang/support/utf8.h"

#include <iconv.h>
#include <stdbool.h>
#include <string.h>

enum { LAST_ASCII = 0x7F, LAST_CHARACTER = 0x10FFFF, LONGEST_CHARACTER = 4 };

size_t sr_utf8_read(const char *text, uint32_t *character) {
    if ((unsigned char)*text <= LAST_ASCII) {
        *character = (unsigned char)*text;
        return 1;
    }
    /* The converter is built into the C library, and stays open for the life of the process. */
    static iconv_t converter;
    if (!converter) {
        converter = iconv_open("WCHAR_T", "UTF-8");
    }
    /* There is room for one character, so iconv stops after the first. */
    wchar_t wide = 0;
    char *output = (char *)&wide;
    size_t room = sizeof wide;
    char *input = (char *)text;
    size_t available = strnlen(text, LONGEST_CHARACTER);
    iconv(converter, &input, &available, &output, &room);
    if (room > 0 || wide > LAST_CHARACTER) {
        *character = SR_UTF8_INVALID;
        return 1;
    }
    *character = (uint32_t)wide;
    return (size_t)(input - text);
}

size_t sr_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    uint32_t character = 0;
    for (size_t at = 0; at < length; at += sr_utf8_read(text + at, &character)) {
        count++;
    }
    return count;
}
