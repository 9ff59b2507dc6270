#include "lang/support/file.h"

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

/* How long a named pipe may take to get its other end, and how often a writer looks for one. */
enum { PIPE_WAIT_MILLISECONDS = 3000, PIPE_RETRY_MILLISECONDS = 20 };

const char *sr_file_strerror(int reason) {
    switch (reason) {
    case SR_FILE_NOT_REGULAR: return "it is a pipe, a socket or a device, not a regular file";
    case SR_FILE_NO_OTHER_END: return "it is a pipe, and no program has opened its other end";
    default: return strerror(reason);
    }
}

static bool is_null_device(const struct stat *status) {
    struct stat null_device;
    if (!S_ISCHR(status->st_mode) || stat("/dev/null", &null_device) != 0) {
        return false;
    }
    return status->st_rdev == null_device.st_rdev;
}

bool sr_file_is_special(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
        return false;
    }
    return !is_null_device(&status);
}

/* Fails for a pipe, a socket or a device that the user did not name. */
static bool check_origin(const char *path, sr_file_origin origin) {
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

/* Closes a descriptor after some work on it. Returns whether both the work and the closing succeeded, and
   leaves the reason for the first failure in errno. */
static bool close_after(int descriptor, bool succeeded) {
    int reason = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded) {
        errno = reason;
    }
    return succeeded && closed;
}

/* Returns the size of a regular file. Anything else has no size in advance, and gives 0. */
static size_t expected_size(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    return (size_t)status.st_size;
}

/* Appends all that is left to read. Fails with EFBIG as soon as it is clear that there are more than `limit`
   bytes. After a success `contents->bytes` is not NULL, even for an empty file. */
static bool read_all(int descriptor, size_t limit, sr_buffer *contents) {
    size_t expected = expected_size(descriptor);
    if (expected > limit) {
        errno = EFBIG;
        return false;
    }
    if (!contents->bytes) {
        contents->capacity = expected + 1;
        contents->bytes = SR_NEW_ARRAY(contents->arena, char, contents->capacity);
    }
    while (contents->length <= limit) {
        char chunk[32768];
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count == 0) {
            return true;
        }
        if (count > 0) {
            sr_buffer_add_bytes(contents, chunk, (size_t)count);
        } else if (errno != EINTR) {
            return false;
        }
    }
    errno = EFBIG;
    return false;
}

/* Waits a limited time for a program to open a non-blocking pipe for writing, and returns whether one did.
   poll reports nothing both while there is no writer and while the writer sends nothing. Only a read tells
   the two apart. A byte that arrives just in time for that read goes to `early`. */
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
        return true;
    }
    return errno == EAGAIN;
}

static bool make_blocking(int descriptor) {
    return fcntl(descriptor, F_SETFL, 0) == 0;
}

/* Reads a named pipe to its end. It is opened without blocking, since open would otherwise wait for a writer
   for ever. */
static bool read_pipe(const char *path, size_t limit, sr_buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    if (!await_writer(descriptor, contents) || !make_blocking(descriptor)) {
        return close_after(descriptor, false);
    }
    return close_after(descriptor, read_all(descriptor, limit, contents));
}

static bool read_file(const char *path, size_t limit, sr_buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    return close_after(descriptor, read_all(descriptor, limit, contents));
}

char *sr_file_read_as(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit,
                      size_t *length) {
    if (!check_origin(path, origin)) {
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

char *sr_file_read_input(sr_arena *arena, size_t limit, size_t *length) {
    sr_buffer contents = {.arena = arena};
    if (!read_all(STDIN_FILENO, limit, &contents)) {
        return NULL;
    }
    *length = contents.length;
    return contents.bytes;
}

char *sr_file_read(sr_arena *arena, const char *path, size_t limit, size_t *length) {
    return sr_file_read_as(arena, path, SR_FILE_FOUND, limit, length);
}

/* Writes every byte, going on after a partial write or a signal. */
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

/* Gives a new file the group and the mode of an old one. Only a member of that group may set the group, so a
   refusal of that is no failure. */
static bool copy_permissions(int descriptor, const struct stat *old) {
    if (fchown(descriptor, (uid_t)-1, old->st_gid) != 0 && errno != EPERM && errno != EINVAL) {
        return false;
    }
    return fchmod(descriptor, old->st_mode & 07777) == 0;
}

/* Fills a new file and waits until it is on the disk. `old` is the file that it is to replace, or NULL. */
static bool fill_new_file(int descriptor, const struct stat *old, const char *bytes, size_t length) {
    if (old && !copy_permissions(descriptor, old)) {
        return false;
    }
    if (!write_all(descriptor, bytes, length)) {
        return false;
    }
    /* EINVAL means that this file system has no fsync. */
    return fsync(descriptor) == 0 || errno == EINVAL;
}

/* Writes a hidden file beside `path` and renames it, so that `path` never holds part of the new contents.
   `old` is the status of the file that is there, or NULL if there is none. */
static bool replace_file(const char *path, const struct stat *old, const char *bytes, size_t length) {
    char temporary[PATH_MAX + 32];
    const char *name = sr_path_name(path);
    snprintf(temporary, sizeof temporary, "%.*s.%.200s.%ld.tmp", (int)(name - path), path, name,
             (long)getpid());
    unlink(temporary);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    bool written = fill_new_file(descriptor, old, bytes, length);
    if (close_after(descriptor, written) && rename(temporary, path) == 0) {
        return true;
    }
    int reason = errno;
    unlink(temporary);
    errno = reason;
    return false;
}

/* Writes to a named pipe once it has a reader. No system call waits for a reader for a limited time, so this
   tries to open the pipe again and again. ENXIO means that there is no reader yet. */
static bool write_pipe(const char *path, const char *bytes, size_t length) {
    for (int waited = 0; waited < PIPE_WAIT_MILLISECONDS; waited += PIPE_RETRY_MILLISECONDS) {
        int descriptor = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor >= 0) {
            if (!make_blocking(descriptor)) {
                return close_after(descriptor, false);
            }
            return close_after(descriptor, write_all(descriptor, bytes, length));
        }
        if (errno != ENXIO) {
            return false;
        }
        poll(NULL, 0, PIPE_RETRY_MILLISECONDS);
    }
    errno = SR_FILE_NO_OTHER_END;
    return false;
}

static bool write_device(const char *path, const char *bytes, size_t length) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    return close_after(descriptor, write_all(descriptor, bytes, length));
}

bool sr_file_write_as(const char *path, sr_file_origin origin, const char *bytes, size_t length) {
    if (!check_origin(path, origin)) {
        return false;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT) {
            return false;
        }
        return replace_file(path, NULL, bytes, length);
    }
    if (S_ISFIFO(old.st_mode)) {
        return write_pipe(path, bytes, length);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_device(path, bytes, length);
    }
    /* A rename would replace even a read-only file, and would replace a link instead of what it leads to. */
    char resolved[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, resolved)) {
        return false;
    }
    return replace_file(resolved, &old, bytes, length);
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
    sr_strings_sort_unique(names);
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

/* nftw calls this for each entry of a tree, and for a folder after its contents. */
static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position) {
    (void)status;
    (void)type;
    (void)position;
    return remove(path);
}

bool sr_file_remove_tree(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}
