#include "runtime/cmake/tree/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

enum { SECOND = 1000000000, TICK = SECOND / 100, MOST_TICKS = 250 };

sr_stamp sr_stamp_take(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (sr_stamp){.path = path, .size = -1};
    }
    return sr_stamp_of(path, &status);
}

sr_stamp sr_stamp_of(const char *path, const struct stat *status) {
    return (sr_stamp){.path = path, .time = sr_stamp_nanoseconds(status->st_mtim), .size = status->st_size};
}

int64_t sr_stamp_nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec);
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
