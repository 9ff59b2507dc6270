/* Telling whether a file has changed, without reading it. */
#ifndef SR_CMAKE_STAMP_H
#define SR_CMAKE_STAMP_H

#include <stdint.h>
#include <sys/stat.h>

#include "lang/support/text.h"

typedef struct {
    const char *path;
    int64_t time; /* Of the last change, in nanoseconds. */
    int64_t size; /* -1 if the file is absent. */
} sr_stamp;

typedef SR_VECTOR(sr_stamp) sr_stamps;

sr_stamp sr_stamp_take(const char *path);

/* The stamp of a file whose status is already known. */
sr_stamp sr_stamp_of(const char *path, const struct stat *status);

/* A time in the form that a stamp has. One beyond the year 2262 wraps around. */
int64_t sr_stamp_nanoseconds(struct timespec time);

/* Whether the file is as it was when stamped. */
bool sr_stamp_holds(sr_stamp stamp);

/* Gives the file the stamp's time again. */
bool sr_stamp_restore(sr_stamp stamp);

/* Makes the file newer than every file written so far, however coarse the file system's clock is. */
bool sr_stamp_advance(const char *path);

#endif
