/* Sets of bytes, and the ways to write one in an expression. Private to lang/regex. */
#ifndef SR_REGEX_BYTES_H
#define SR_REGEX_BYTES_H

#include <stdint.h>

#include "lang/regex/regex.h"

/* A zeroed set is empty. */
typedef struct {
    uint8_t bits[32]; /* There is one bit for each of the 256 bytes. */
} sr_bytes;

static inline bool sr_bytes_have(const sr_bytes *set, unsigned char byte) {
    return (set->bits[byte / 8] & (1U << (byte % 8))) != 0;
}

/* Adds the bytes from `first` to `last`, both included. */
void sr_bytes_add_range(sr_bytes *set, unsigned char first, unsigned char last);

/* Adds the other case of each ASCII letter in the set. */
void sr_bytes_add_other_case(sr_bytes *set);

/* Whether \w matches the byte. */
bool sr_bytes_is_word(unsigned char byte);

/* Fills an empty set for \w, \W, \s or \S. `letter` must be one of these four. */
void sr_bytes_read_escape(sr_bytes *set, char letter);

/* Fills an empty set from a bracket expression. `*at` starts after the "[" and ends after the "]".
   Returns NULL, or what is wrong. */
const char *sr_bytes_read_brackets(sr_bytes *set, const char **at, sr_regex_dialect dialect,
                                   bool ignores_case);

#endif
