/* POSIX extended regular expressions, less those that could make libc run for ever. */
#ifndef SR_BYTECODE_REGEX_H
#define SR_BYTECODE_REGEX_H

#include <regex.h>

#include "lang/base/text.h"

/* Returns NULL on success, after which `regex` needs regfree. Otherwise returns a message. */
const char *sr_regex_compile(sr_arena *arena, regex_t *regex, const char *expression);

#endif
