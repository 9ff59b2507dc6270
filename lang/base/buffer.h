/* Text that is built piece by piece. */
#ifndef SR_BASE_BUFFER_H
#define SR_BASE_BUFFER_H

#include <stdarg.h>

#include "lang/base/arena.h"

#define SR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Start one as `sr_buffer buffer = {.arena = arena};`. */
typedef struct {
    sr_arena *arena;
    char *bytes;
    size_t length, capacity;
} sr_buffer;

void sr_buffer_add(sr_buffer *buffer, const char *text);
void sr_buffer_add_bytes(sr_buffer *buffer, const char *bytes, size_t length);
void sr_buffer_add_char(sr_buffer *buffer, char character);
void sr_buffer_print(sr_buffer *buffer, const char *format, ...) SR_PRINTF(2, 3);
void sr_buffer_vprint(sr_buffer *buffer, const char *format, va_list arguments) SR_PRINTF(2, 0);

/* The text so far, terminated and never NULL. Later additions may change it. */
const char *sr_buffer_text(const sr_buffer *buffer);

#endif
