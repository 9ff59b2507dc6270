/* UTF-8, whatever the locale. */
#ifndef SR_BASE_UTF8_H
#define SR_BASE_UTF8_H

#include <stdint.h>

#include "lang/base/buffer.h"

/* Reads one character of a terminated text and returns its length in bytes.
   A byte that starts no valid sequence counts as one Latin-1 character. */
size_t sr_utf8_read(const char *text, uint32_t *character);

void sr_utf8_write(sr_buffer *buffer, uint32_t character);

/* The number of characters in the first `length` bytes. */
size_t sr_utf8_count(const char *text, size_t length);

#endif
