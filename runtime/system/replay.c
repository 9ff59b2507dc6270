#include "runtime/system/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK_BYTES = 65536 };
enum { READ_END, WRITE_END };

bool sr_replay_open(sr_replay *replay) {
    *replay = (sr_replay){.start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    if (replay->start >= 0 || errno != ESPIPE || isatty(STDIN_FILENO)) {
        return true;
    }
    replay->copy = tmpfile();
    return replay->copy && fcntl(fileno(replay->copy), F_SETFD, FD_CLOEXEC) == 0;
}

static bool write_all(int file, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(file, bytes, length);
        if (written < 0) {
            return false;
        }
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

/* Moves a chunk of standard input to the end of the copy. Returns its length, or -1 on failure. SIGTERM has
   to wait meanwhile, or the chunk would be lost to later runs. */
static ssize_t extend_copy(int copy, char *chunk) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    ssize_t count = read(STDIN_FILENO, chunk, CHUNK_BYTES);
    if (count < 0 || !write_all(copy, chunk, (size_t)count)) {
        return -1;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return count;
}

/* The feeder's work, which ends when either side does. Returns 0, or the errno value of a failure. */
static int feed(int copy, int output) {
    static char chunk[CHUNK_BYTES];
    for (off_t passed = 0;;) {
        ssize_t count = pread(copy, chunk, sizeof chunk, passed);
        if (count == 0) {
            struct pollfd ends[] = {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = output}};
            poll(ends, 2, -1);
            if (ends[1].revents) {
                return 0;
            }
            count = extend_copy(copy, chunk);
        }
        if (count < 0) {
            return errno;
        }
        if (count == 0 || !write_all(output, chunk, (size_t)count)) {
            return 0;
        }
        passed += count;
    }
}

/* Signals to the whole job are meant for the command, so the feeder heeds only the one that ends it. */
static void heed_only_sigterm(void) {
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGTERM);
    signal(SIGTERM, SIG_DFL);
    sigprocmask(SIG_SETMASK, &others, NULL);
}

bool sr_replay_begin_run(sr_replay *replay) {
    if (replay->start >= 0) {
        return lseek(STDIN_FILENO, replay->start, SEEK_SET) >= 0;
    }
    if (!replay->copy) {
        return true;
    }
    int ends[2];
    replay->original = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    if (replay->original < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    replay->feeder = fork();
    if (replay->feeder == 0) {
        heed_only_sigterm();
        close(ends[READ_END]);
        _exit(feed(fileno(replay->copy), ends[WRITE_END]));
    }
    bool has_begun = replay->feeder > 0 && dup2(ends[READ_END], STDIN_FILENO) >= 0;
    close(ends[READ_END]);
    close(ends[WRITE_END]);
    return has_begun;
}

bool sr_replay_end_run(sr_replay *replay) {
    if (!replay->copy) {
        return true;
    }
    dup2(replay->original, STDIN_FILENO);
    close(replay->original);
    int status = 0;
    kill(replay->feeder, SIGTERM);
    waitpid(replay->feeder, &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0) {
        errno = WEXITSTATUS(status);
        return false;
    }
    return true;
}

void sr_replay_close(sr_replay *replay) {
    if (replay->copy) {
        fclose(replay->copy);
    }
}
