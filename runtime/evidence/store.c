/* The file is a row of records, and a later one replaces an earlier one with its key. So a run only appends,
   until more than half of the file is replaced records. A record is a line with the FNV-1a sum and the length
   of its body. The body is the key, the stamp and the values, each with a NUL at its end. */
#include "runtime/evidence/store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "lang/support/file.h"

/* Raise the number whenever the form changes, or a reader would now find something else in the same file. */
#define FORM "1 " SR_VERSION

enum {
    LARGEST_STORE = 1 << 30,
    MOST_STORES = 12,
    HEAD_LENGTH = 16 + 1 + 8 + 1,
    WASTE_ALLOWANCE = 1 << 16, /* So many bytes of replaced records are never worth a rewrite. */
    WAIT_NANOSECONDS = 10 * 1000 * 1000,
    MOST_WAITS = 3000
};

typedef struct {
    const char *head; /* The body follows it. */
    size_t body_length;
} record;

struct sr_store {
    sr_arena *arena;
    const char *folder, *path;
    const char *loaded_stamp; /* That of the file when it was read. It is NULL if there was none. */
    sr_map records;           /* It maps each key to its latest record. */
    size_t live_bytes, wasted_bytes;
    bool is_damaged;
    sr_buffer unwritten;
    int lock; /* A descriptor during a turn, and otherwise -1. */
};

const char *sr_store_stamp(sr_arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    /* The device is left out, as the nodes of a cluster number a shared file system differently. */
    const uint64_t fields[] = {status.st_ino,
                               (uint64_t)status.st_size,
                               (uint64_t)status.st_mtim.tv_sec,
                               (uint64_t)status.st_mtim.tv_nsec,
                               (uint64_t)status.st_ctim.tv_sec,
                               (uint64_t)status.st_ctim.tv_nsec};
    return sr_text_format(arena, "%jx", (uintmax_t)sr_map_hash_bytes((const char *)fields, sizeof fields));
}

static void index_record(sr_store *store, record latest) {
    record *entry = SR_MAP_OBTAIN(store->arena, &store->records, latest.head + HEAD_LENGTH, record);
    if (entry->head) {
        store->live_bytes -= entry->body_length;
        store->wasted_bytes += entry->body_length;
    }
    store->live_bytes += latest.body_length;
    *entry = latest;
}

/* Indexes the records of a terminated text, up to the first one that is cut short. */
static void index_records(sr_store *store, const char *bytes, size_t length) {
    while (length > HEAD_LENGTH && bytes[HEAD_LENGTH - 1] == '\n') {
        size_t body_length = strtoul(bytes + 17, NULL, 16);
        if (body_length == 0 || body_length > length - HEAD_LENGTH ||
            bytes[HEAD_LENGTH + body_length - 1] != '\0') {
            break;
        }
        index_record(store, (record){bytes, body_length});
        bytes += HEAD_LENGTH + body_length;
        length -= HEAD_LENGTH + body_length;
    }
    store->is_damaged = length > 0;
}

static void load(sr_store *store) {
    const char *stamp = sr_store_stamp(store->arena, store->path);
    if (!stamp || sr_text_equal(stamp, store->loaded_stamp)) {
        return;
    }
    store->loaded_stamp = stamp;
    store->records = (sr_map){0};
    store->live_bytes = 0;
    store->wasted_bytes = 0;
    size_t length = 0;
    const char *bytes = sr_file_read(store->arena, store->path, LARGEST_STORE, &length);
    if (bytes) {
        index_records(store, bytes, length);
    } else {
        store->is_damaged = true;
    }
}

sr_store *sr_store_open(sr_arena *arena, const char *folder, const char *kind, const char *settings) {
    uint64_t hash = sr_map_hash(sr_text_format(arena, FORM "\n%s", settings));
    sr_store *store = SR_NEW(arena, sr_store);
    *store = (sr_store){.arena = arena,
                        .folder = folder,
                        .path = sr_text_format(arena, "%s/%s-%016" PRIx64, folder, kind, hash),
                        .unwritten = {.arena = arena},
                        .lock = -1};
    load(store);
    return store;
}

const char *sr_store_last_stamp(const sr_store *store, const char *key) {
    const record *found = sr_map_get(&store->records, key);
    if (!found || strlen(key) + 1 == found->body_length) {
        return NULL;
    }
    return found->head + HEAD_LENGTH + strlen(key) + 1;
}

bool sr_store_get(sr_store *store, const char *key, const char *stamp, sr_strings *values) {
    const char *text = sr_store_last_stamp(store, key);
    if (!sr_text_equal(text, stamp)) {
        return false;
    }
    const record *found = sr_map_get(&store->records, key);
    const char *body = found->head + HEAD_LENGTH;
    const char *end = body + found->body_length;
    if (strtoull(found->head, NULL, 16) != sr_map_hash_bytes(body, found->body_length)) {
        return false;
    }
    for (text += strlen(text) + 1; text < end; text += strlen(text) + 1) {
        SR_PUSH(store->arena, *values, text);
    }
    return true;
}

void sr_store_put(sr_store *store, const char *key, const char *stamp, sr_strings values) {
    size_t body_length = strlen(key) + 1 + strlen(stamp) + 1;
    SR_EACH(value, values) {
        body_length += strlen(*value) + 1;
    }
    char *head = SR_NEW_ARRAY(store->arena, char, HEAD_LENGTH + body_length);
    char *body = head + HEAD_LENGTH;
    char *next = stpcpy(stpcpy(body, key) + 1, stamp) + 1;
    SR_EACH(value, values) {
        next = stpcpy(next, *value) + 1;
    }
    uint64_t sum = sr_map_hash_bytes(body, body_length);
    memcpy(head, sr_text_format(store->arena, "%016" PRIx64 " %08zx\n", sum, body_length), HEAD_LENGTH);
    index_record(store, (record){head, body_length});
    sr_buffer_add_bytes(&store->unwritten, head, HEAD_LENGTH + body_length);
}

/* Makes room for one more store, by removing the one that was written first if there are too many. */
static void remove_oldest(const sr_store *store) {
    sr_strings names = {0};
    if (!sr_file_list(store->arena, store->folder, &names) || names.count < MOST_STORES) {
        return;
    }
    const char *oldest = NULL;
    time_t oldest_time = 0;
    SR_EACH(name, names) {
        const char *path = sr_path_join(store->arena, store->folder, *name);
        struct stat status;
        if (sr_text_like(*name, "*-????????????????") && lstat(path, &status) == 0 &&
            (!oldest || status.st_mtime < oldest_time)) {
            oldest = path;
            oldest_time = status.st_mtime;
        }
    }
    if (oldest) {
        unlink(oldest);
    }
}

/* Opens a file of the store's folder for writing. A link or a pipe in its place is never written through. */
static int open_own_file(const sr_store *store, const char *path) {
    struct stat status;
    mkdir(store->folder, 0777);
    if (lstat(store->folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return -1;
    }
    return open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
}

/* Drops the file, so that the records that still count are written anew. */
static void start_afresh(sr_store *store) {
    unlink(store->path);
    store->unwritten.length = 0;
    SR_EACH(entry, store->records.entries) {
        const record *live = entry->value;
        sr_buffer_add_bytes(&store->unwritten, live->head, HEAD_LENGTH + live->body_length);
    }
    store->wasted_bytes = 0;
    store->is_damaged = false;
}

/* Whether the file also has a name in another tree, as after `cp -al`. */
static bool is_shared(const sr_store *store) {
    struct stat status;
    return lstat(store->path, &status) == 0 && status.st_nlink > 1;
}

void sr_store_flush(sr_store *store) {
    if (store->unwritten.length == 0) {
        return;
    }
    if (store->is_damaged || is_shared(store) || store->wasted_bytes > store->live_bytes + WASTE_ALLOWANCE) {
        start_afresh(store);
    } else if (!sr_file_exists(store->path)) {
        remove_oldest(store);
    }
    int file = open_own_file(store, store->path);
    if (file >= 0) {
        /* One call, so that the records of two runs do not mingle. */
        ssize_t written = write(file, store->unwritten.bytes, store->unwritten.length);
        store->is_damaged = written != (ssize_t)store->unwritten.length;
        close(file);
    }
    store->unwritten.length = 0;
}

void sr_store_begin_turn(sr_store *store) {
    sr_store_flush(store);
    store->lock = open_own_file(store, sr_path_join(store->arena, store->folder, "lock"));
    for (int wait = 0; store->lock >= 0 && wait < MOST_WAITS; wait++) {
        if (flock(store->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            break;
        }
        nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
    }
    load(store);
}

void sr_store_end_turn(sr_store *store) {
    sr_store_flush(store);
    if (store->lock >= 0) {
        close(store->lock);
    }
    store->lock = -1;
}
