#include "runtime/stored/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "lang/support/map.h"

enum { LARGEST_HASHED_FILE = 1 << 30 };

const char *sr_stored_path(sr_arena *arena, const char *build, const char *name) {
    return sr_text_format(arena, "%s/" SR_STORED_FOLDER "/%s", build, name);
}

static bool holds(const char *path, const char *bytes, size_t length) {
    sr_arena scratch = {0};
    size_t old_length = 0;
    const char *old = sr_file_read(&scratch, path, length, &old_length);
    bool same = old && old_length == length && memcmp(old, bytes, length) == 0;
    sr_arena_free(&scratch);
    return same;
}

static bool make_parent(const char *path) {
    sr_arena scratch = {0};
    bool made = sr_file_make_directories(sr_path_parent(&scratch, path));
    sr_arena_free(&scratch);
    return made;
}

/* Removes a symbolic link, so that writing to its path cannot change the file that it leads to. */
static bool remove_link(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 || !S_ISLNK(status.st_mode) || unlink(path) == 0;
}

bool sr_stored_update(const char *path, const char *bytes, size_t length) {
    return holds(path, bytes, length) ||
           (make_parent(path) && remove_link(path) && sr_file_write(path, bytes, length));
}

static bool write_new_file(const char *path, const char *text) {
    unlink(path);
    FILE *file = fopen(path, "wxe");
    if (!file) {
        return false;
    }
    bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

bool sr_stored_note(const char *path, const char *text) {
    if (holds(path, text, strlen(text))) {
        return true;
    }
    if (!make_parent(path) || (sr_file_is_directory(path) && !sr_file_remove_tree(path))) {
        return false;
    }
    sr_arena scratch = {0};
    const char *draft = sr_text_format(&scratch, "%s.%ld", path, (long)getpid());
    bool written = write_new_file(draft, text) && rename(draft, path) == 0;
    if (!written) {
        int reason = errno;
        unlink(draft);
        errno = reason;
    }
    sr_arena_free(&scratch);
    return written;
}

const char *sr_stored_hash(sr_arena *arena, const char *text) {
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(text));
}

const char *sr_stored_hash_file(sr_arena *arena, const char *path) {
    sr_arena scratch = {0};
    size_t length = 0;
    const char *contents = sr_file_read(&scratch, path, LARGEST_HASHED_FILE, &length);
    const char *hash = "absent";
    if (contents) {
        hash = sr_text_format(arena, "%016" PRIx64, sr_map_hash_bytes(contents, length));
    } else if (sr_file_exists(path)) {
        hash = "unreadable";
    }
    sr_arena_free(&scratch);
    return hash;
}

const char *sr_stored_stamp_files(sr_arena *arena, sr_strings paths) {
    sr_buffer stamps = {.arena = arena};
    SR_EACH(path, paths) {
        struct stat status = {0};
        stat(*path, &status);
        sr_buffer_print(&stamps, "%lld.%ld %lld\n", (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                        (long long)status.st_size);
    }
    return sr_stored_hash(arena, sr_buffer_text(&stamps));
}

/* CMake names each file of a reply by a hash of its contents, and the code model lists the names of the
   others. So its name stands for the whole reply. */
const char *sr_stored_fingerprint(sr_arena *arena, const char *build, sr_strings inputs) {
    sr_buffer parts = {.arena = arena};
    sr_strings replies = {0};
    sr_file_list(arena, sr_path_join(arena, build, SR_STORED_REPLIES), &replies);
    SR_EACH(name, replies) {
        if (sr_text_starts(*name, "codemodel-v2-")) {
            sr_buffer_add(&parts, *name);
        }
    }
    SR_EACH(input, inputs) {
        sr_buffer_add(&parts, sr_stored_hash_file(arena, *input));
    }
    return sr_stored_hash(arena, sr_buffer_text(&parts));
}
