#include "runtime/cmake/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

enum { SECOND = 1000000000, TICK = SECOND / 100, MOST_TICKS = 250 };

sr_stamp sr_stamp_take(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (sr_stamp){.path = path, .size = -1};
    }
    /* Unsigned, so that a time beyond the year 2262 wraps around. */
    uint64_t time = (uint64_t)status.st_mtim.tv_sec * SECOND + (uint64_t)status.st_mtim.tv_nsec;
    return (sr_stamp){.path = path, .time = (int64_t)time, .size = status.st_size};
}

bool sr_stamp_holds(sr_stamp stamp) {
    sr_stamp now = sr_stamp_take(stamp.path);
    return now.time == stamp.time && now.size == stamp.size;
}

bool sr_stamp_restore(sr_stamp stamp) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT},
                                     {.tv_sec = stamp.time / SECOND, .tv_nsec = stamp.time % SECOND}};
    return utimensat(AT_FDCWD, stamp.path, times, 0) == 0;
}

bool sr_stamp_advance(const char *path) {
    bool touched = utimensat(AT_FDCWD, path, NULL, 0) == 0;
    sr_stamp first = sr_stamp_take(path);
    for (int tick = 0; touched && tick < MOST_TICKS && sr_stamp_holds(first); tick++) {
        nanosleep(&(struct timespec){.tv_nsec = TICK}, NULL);
        touched = utimensat(AT_FDCWD, path, NULL, 0) == 0;
    }
    return touched;
}
