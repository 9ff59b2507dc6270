#include "lang/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_WAIT_MILLISECONDS = 3000, PIPE_RETRY_MILLISECONDS = 20 };

const char *sr_file_strerror(int reason) {
    switch (reason) {
    case SR_FILE_NOT_REGULAR: return "it is a pipe, a socket or a device, not a regular file";
    case SR_FILE_NO_OTHER_END: return "it is a pipe, and no program has opened its other end";
    default: return strerror(reason);
    }
}

bool sr_file_is_special(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
        return false;
    }
    struct stat null;
    return !(S_ISCHR(status.st_mode) && stat("/dev/null", &null) == 0 && status.st_rdev == null.st_rdev);
}

static bool is_allowed(const char *path, sr_file_origin origin) {
    if (origin == SR_FILE_FOUND && sr_file_is_special(path)) {
        errno = SR_FILE_NOT_REGULAR;
        return false;
    }
    return true;
}

static bool is_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* Closes a descriptor and returns whether all went well, keeping the first failure in errno. */
static bool finish(int descriptor, bool succeeded) {
    int reason = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded) {
        errno = reason;
    }
    return succeeded && closed;
}

static bool read_all(int descriptor, size_t limit, sr_buffer *contents) {
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected <= limit && !contents->bytes) {
        contents->capacity = expected + 1;
        contents->bytes = SR_NEW_ARRAY(contents->arena, char, contents->capacity);
    }
    while (expected <= limit && contents->length <= limit) {
        char chunk[32768];
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count > 0) {
            sr_buffer_add_bytes(contents, chunk, (size_t)count);
        } else if (count == 0 || errno != EINTR) {
            return count == 0;
        }
    }
    errno = EFBIG;
    return false;
}

/* poll reports nothing both while there is no writer and while the writer is silent. Only a read tells the
   two apart. A byte that arrives just in time for that read goes to `early`. */
static bool await_writer(int descriptor, sr_buffer *early) {
    if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, PIPE_WAIT_MILLISECONDS) > 0) {
        return true;
    }
    char byte = 0;
    ssize_t count = read(descriptor, &byte, 1);
    if (count == 0) {
        errno = SR_FILE_NO_OTHER_END;
        return false;
    }
    if (count > 0) {
        sr_buffer_add_char(early, byte);
    }
    return count > 0 || errno == EAGAIN;
}

static bool make_blocking(int descriptor) {
    return fcntl(descriptor, F_SETFL, 0) == 0;
}

static bool read_pipe(const char *path, size_t limit, sr_buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return descriptor >= 0 &&
           finish(descriptor, await_writer(descriptor, contents) && make_blocking(descriptor) &&
                                  read_all(descriptor, limit, contents));
}

static bool read_file(const char *path, size_t limit, sr_buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 && finish(descriptor, read_all(descriptor, limit, contents));
}

char *sr_file_read_as(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                      size_t *length) {
    if (!is_allowed(path, origin)) {
        return NULL;
    }
    sr_buffer contents = {.arena = arena};
    bool complete = false;
    if (origin == SR_FILE_NAMED && is_pipe(path)) {
        complete = read_pipe(path, limit, &contents);
    } else {
        complete = read_file(path, limit, &contents);
    }
    if (!complete) {
        return NULL;
    }
    if (length) {
        *length = contents.length;
    }
    return contents.bytes;
}

char *sr_file_read(sr_arena *arena, const char *path, size_t limit, size_t *length) {
    return sr_file_read_as(arena, path, SR_FILE_FOUND, limit, length);
}

static bool write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count >= 0) {
            bytes += count;
            length -= (size_t)count;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/* Gives the new file the old one's group and mode. Only a member of that group may do the first. */
static bool inherit(int descriptor, const struct stat *old) {
    return (fchown(descriptor, (uid_t)-1, old->st_gid) == 0 || errno == EPERM || errno == EINVAL) &&
           fchmod(descriptor, old->st_mode & 07777) == 0;
}

/* `old` is NULL for a file that does not exist yet. */
static bool replace(const char *path, const struct stat *old, const char *bytes, size_t length) {
    char temporary[PATH_MAX + 32];
    const char *name = sr_path_name(path);
    snprintf(temporary, sizeof temporary, "%.*s.%.200s.%ld.tmp", (int)(name - path), path, name,
             (long)getpid());
    unlink(temporary);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    bool written = (!old || inherit(descriptor, old)) && write_all(descriptor, bytes, length) &&
                   (fsync(descriptor) == 0 || errno == EINVAL);
    if (finish(descriptor, written) && rename(temporary, path) == 0) {
        return true;
    }
    int reason = errno;
    unlink(temporary);
    errno = reason;
    return false;
}

/* No call waits for the reader of a pipe for only a limited time, so this tries again and again. */
static bool write_pipe(const char *path, const char *bytes, size_t length) {
    for (int waited = 0; waited < PIPE_WAIT_MILLISECONDS; waited += PIPE_RETRY_MILLISECONDS) {
        int descriptor = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor >= 0) {
            return finish(descriptor, make_blocking(descriptor) && write_all(descriptor, bytes, length));
        }
        if (errno != ENXIO) {
            return false;
        }
        poll(NULL, 0, PIPE_RETRY_MILLISECONDS);
    }
    errno = SR_FILE_NO_OTHER_END;
    return false;
}

bool sr_file_write_as(const char *path, sr_file_origin origin, const char *bytes, size_t length) {
    if (!is_allowed(path, origin)) {
        return false;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT && replace(path, NULL, bytes, length);
    }
    if (S_ISFIFO(old.st_mode)) {
        return write_pipe(path, bytes, length);
    }
    if (!S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return descriptor >= 0 && finish(descriptor, write_all(descriptor, bytes, length));
    }
    char resolved[PATH_MAX];
    return access(path, W_OK) == 0 && realpath(path, resolved) && replace(resolved, &old, bytes, length);
}

bool sr_file_write(const char *path, const char *bytes, size_t length) {
    return sr_file_write_as(path, SR_FILE_FOUND, bytes, length);
}

bool sr_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool sr_file_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool sr_file_list(sr_arena *arena, const char *directory, sr_strings *names) {
    DIR *stream = opendir(directory);
    if (!stream) {
        return false;
    }
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            SR_PUSH(arena, *names, sr_text_copy(arena, entry->d_name));
        }
    }
    sr_strings_sort(names);
    return closedir(stream) == 0;
}

bool sr_file_make_directories(const char *path) {
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s/", path) >= (int)sizeof partial) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!sr_file_is_directory(partial) && mkdir(partial, 0777) != 0 && errno != EEXIST) {
            return false;
        }
        *slash = '/';
    }
    return sr_file_is_directory(path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position) {
    (void)status, (void)type, (void)position;
    return remove(path);
}

bool sr_file_remove_tree(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

const char *sr_path_join(sr_arena *arena, const char *directory, const char *name) {
    if (name[0] == '/') {
        return name;
    }
    return sr_text_format(arena, "%s%s%s", directory, sr_text_ends(directory, "/") ? "" : "/", name);
}

const char *sr_path_parent(sr_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : sr_text_slice(arena, path, (size_t)(slash - path));
}

const char *sr_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *sr_path_resolve(sr_arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? sr_text_copy(arena, resolved) : NULL;
}
