/* Text that a person wrote, and places in it. */
#ifndef SR_BASE_SOURCE_H
#define SR_BASE_SOURCE_H

#include <stdint.h>

#include "lang/base/file.h"

typedef enum {
    SR_ENCODING_PLAIN,
    SR_ENCODING_UTF8_BOM,
    SR_ENCODING_UTF16_LE,
    SR_ENCODING_UTF16_BE
} sr_encoding;

typedef struct {
    const char *name; /* As shown in messages. */
    const char *text; /* No byte-order mark, no UTF-16, no NUL, and every line ends in "\n" alone. */
    size_t length;
    SR_VECTOR(uint32_t) line_starts;
    sr_encoding encoding; /* How it was saved... */
    bool crlf;            /* ...so that it can be saved that way again. */
} sr_source;

/* A stretch of a source. A zeroed span is nowhere. */
typedef struct {
    const sr_source *source;
    uint32_t offset, length;
} sr_span;

/* Decodes bytes as any editor may have saved them. Returns NULL if they are not text. */
sr_source *sr_source_decode(sr_arena *arena, const char *name, const char *bytes, size_t length);

/* Reads and decodes a file of at most `limit` bytes. Returns NULL and a whole message in `*problem`. */
sr_source *sr_source_read(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                          const char **problem);

/* `text` in the encoding and with the line ends that `like` was saved with. */
sr_buffer sr_source_encode(sr_arena *arena, const sr_source *like, const char *text);

/* Lines and columns count from 1, and columns count characters. */
size_t sr_span_line(sr_span span);
size_t sr_span_column(sr_span span);

/* A whole line without its end. */
sr_span sr_source_line(const sr_source *source, size_t line);

const char *sr_span_text(sr_arena *arena, sr_span span);

/* "name:line". */
const char *sr_span_place(sr_arena *arena, sr_span span);

/* From the start of `first` to the end of `last`. */
sr_span sr_span_join(sr_span first, sr_span last);

#endif
