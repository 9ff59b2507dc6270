/* Text that a person wrote, such as a rules file or a model file, and places in it. */
#ifndef SR_SUPPORT_SOURCE_H
#define SR_SUPPORT_SOURCE_H

#include <stdint.h>

#include "lang/support/encoding.h"
#include "lang/support/file.h"

struct sr_diagnostics;

/* A file's text in one form, whichever editor saved it. */
typedef struct {
    const char *name; /* What messages call the file. */
    const char *text; /* It has no byte-order mark, no UTF-16 and no NUL, and every line end is "\n". */
    size_t length;
    SR_VECTOR(uint32_t) line_starts; /* The offset in `text` of each line. */
    /* These two say how the file was saved, so that it can be saved that way again. */
    sr_encoding encoding;
    bool crlf;
} sr_source;

/* A stretch of a source's text, in bytes. A zeroed span stands for no place. */
typedef struct {
    const sr_source *source;
    uint32_t offset, length;
} sr_span;

/* Makes a source of a file's bytes, and keeps the pointer `name`. Returns NULL if the bytes are not text. */
sr_source *sr_source_decode(sr_arena *arena, const char *name, const char *bytes, size_t length);

/* Reads a file of at most `limit` bytes as a source that is named by its path. If that fails, it reports an
   error and returns NULL. */
sr_source *sr_source_read(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                          struct sr_diagnostics *diagnostics);

/* Does the same for standard input, which it names "<stdin>". */
sr_source *sr_source_read_input(sr_arena *arena, size_t limit, struct sr_diagnostics *diagnostics);

/* Appends `text` to `bytes`, in the encoding and with the line ends that `original` was saved with. If that
   encoding cannot hold the text, returns false and sets errno. */
bool sr_source_encode(const sr_source *original, const char *text, sr_buffer *bytes);

/* Returns the span of a whole line without its end. The line must exist, and the first is line 1. */
sr_span sr_source_line(const sr_source *source, size_t line);

/* These say where a span starts. Both count from 1, and columns count characters instead of bytes. */
size_t sr_span_line(sr_span span);
size_t sr_span_column(sr_span span);

/* Returns a terminated copy of the text that the span covers. */
const char *sr_span_text(sr_arena *arena, sr_span span);

/* Returns where the span starts, as "name:line". */
const char *sr_span_place(sr_arena *arena, sr_span span);

/* Returns the span from the start of `first` to the end of `last`, which must be in the same source. */
sr_span sr_span_join(sr_span first, sr_span last);

#endif
