/* The symbols of built files, from `nm` or from the store. Private to runtime/evidence. */
#ifndef SR_EVIDENCE_BINARIES_H
#define SR_EVIDENCE_BINARIES_H

#include "runtime/evidence/listing.h"
#include "runtime/evidence/store.h"

/* Where a file comes from, which decides what is read of it. */
typedef enum {
    SR_BINARY_OWN_OBJECT, /* The ignored symbols are left out, since a plan adds them to it. */
    SR_BINARY_OUTSIDE_STATIC,
    SR_BINARY_OUTSIDE_SHARED, /* Only what it leaves to other libraries is read. */
    SR_BINARY_KIND_COUNT
} sr_binary_kind;

/* An object file, an archive or a shared library. The names that a model file lists for a target make one
   too, which has no path. */
typedef struct {
    const char *path;
    const char *stamp;
    sr_binary_kind kind;
    sr_code_units units; /* They are known after sr_binaries_read. */
    const char *problem; /* Why it could not be read, or NULL. */
    bool is_indexed;     /* This is for members.c. */
} sr_binary;

typedef SR_VECTOR(sr_binary *) sr_binary_list;

typedef struct {
    sr_arena *arena;
    const sr_evidence_request *request;
    sr_store *store; /* It is NULL until it is first needed. */
    sr_map by_path;
    sr_binary_list unread;
} sr_binaries;

/* Returns the one sr_binary for the file at `path`, as it is when it has this stamp of sr_store_stamp. It
   does not read it yet. */
sr_binary *sr_binaries_add(sr_binaries *binaries, const char *path, const char *stamp, sr_binary_kind kind);

/* Reads all files that have been added so far, with as few runs of `nm` as it can. */
void sr_binaries_read(sr_binaries *binaries);

/* Returns the store of all that depends on symbols. */
sr_store *sr_binaries_store(sr_binaries *binaries);

#endif
