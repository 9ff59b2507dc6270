/* Text that is built piece by piece. */
#ifndef SR_SUPPORT_BUFFER_H
#define SR_SUPPORT_BUFFER_H

#include <stdarg.h>

#include "lang/support/arena.h"

/* Makes the compiler check a function's arguments as it does printf's. Positions count from 1, and `first_at`
   is 0 for a function that takes a va_list. */
#define SR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Start one as `sr_buffer buffer = {.arena = arena};`. */
typedef struct {
    sr_arena *arena;
    char *bytes; /* It is NULL until the first addition, and terminated from then on. */
    size_t length, capacity;
} sr_buffer;

/* Each of these appends to the text. Only sr_buffer_add_bytes and sr_buffer_add_char can add a NUL. */
void sr_buffer_add(sr_buffer *buffer, const char *text);
void sr_buffer_add_bytes(sr_buffer *buffer, const char *bytes, size_t length);
void sr_buffer_add_char(sr_buffer *buffer, char character);
void sr_buffer_print(sr_buffer *buffer, const char *format, ...) SR_PRINTF(2, 3);
void sr_buffer_vprint(sr_buffer *buffer, const char *format, va_list arguments) SR_PRINTF(2, 0);

/* The text so far, terminated and never NULL. Later additions may change it. */
const char *sr_buffer_text(const sr_buffer *buffer);

#endif
