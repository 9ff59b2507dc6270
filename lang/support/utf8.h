/* Finding the characters in text that is usually UTF-8, whatever the locale. */
#ifndef SR_SUPPORT_UTF8_H
#define SR_SUPPORT_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* What sr_utf8_read gives for a byte that is not part of a valid character. */
#define SR_UTF8_INVALID UINT32_MAX

/* Stores the first character of a terminated text, and returns its length in bytes. If the text does not
   start with valid UTF-8, it stores SR_UTF8_INVALID and returns 1. */
size_t sr_utf8_read(const char *text, uint32_t *character);

/* Returns the number of characters that start in the first `length` bytes of a terminated text. A byte that
   is not part of a valid character counts as one. */
size_t sr_utf8_count(const char *text, size_t length);

#endif
