/* The encodings that a person's file may be saved in. UTF-16 is converted, and any other bytes pass as they
   are. */
#ifndef SR_SUPPORT_ENCODING_H
#define SR_SUPPORT_ENCODING_H

#include "lang/support/text.h"

#define SR_UTF8_MARK "\xEF\xBB\xBF"

/* How a file was saved. */
typedef struct {
    const char *charset; /* It is iconv's name for the encoding, or NULL if the bytes need no conversion. */
    const char *mark;    /* The byte-order mark that the file starts with, or "". */
} sr_encoding;

/* Tells a file's encoding from its first bytes. */
sr_encoding sr_encoding_of(const char *bytes, size_t length);

/* Appends the text of a whole file to `text`, without its mark. If the bytes are not valid in the encoding,
   returns false and sets errno. */
bool sr_encoding_decode(sr_encoding encoding, const char *bytes, size_t length, sr_buffer *text);

/* Appends the mark and the encoded text to `bytes`. Fails as sr_encoding_decode does. */
bool sr_encoding_encode(sr_encoding encoding, const char *text, sr_buffer *bytes);

#endif
