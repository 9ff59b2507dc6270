/* Telling whether a file has changed, without reading it. */
#ifndef SR_CMAKE_STAMP_H
#define SR_CMAKE_STAMP_H

#include <stdint.h>

#include "lang/base/text.h"

typedef struct {
    const char *path;
    int64_t time; /* Of the last change, in nanoseconds. */
    int64_t size; /* -1 if the file is absent. */
} sr_stamp;

typedef SR_VECTOR(sr_stamp) sr_stamps;

sr_stamp sr_stamp_take(const char *path);

/* Whether the file is as it was when stamped. */
bool sr_stamp_holds(sr_stamp stamp);

/* Gives the file the stamp's time again. */
bool sr_stamp_restore(sr_stamp stamp);

/* Makes the file newer than every file written so far, however coarse the file system's clock is. */
bool sr_stamp_advance(const char *path);

#endif
