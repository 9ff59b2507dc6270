/* Putting back what a configure has changed, and nothing that anyone else has. */
#ifndef SR_CMAKE_RESTORE_H
#define SR_CMAKE_RESTORE_H

#include "runtime/cmake/transaction/snapshot.h"
#include "runtime/cmake/transaction/writes.h"

/* All that shows which changes were CMake's. */
typedef struct {
    sr_writes writes;
    /* How far the file system's clock was ahead of this machine's, in nanoseconds. Negative if behind. */
    int64_t clock_lead;
    /* When CMake began to write the build files, by the file system's clock, or INT64_MAX if it never did. */
    int64_t generating_since;
} sr_write_evidence;

/* A file that the project's CMake code has written, created or removed. */
typedef struct {
    const sr_saved_file *saved; /* With a size of -1 if the file is new. */
    bool has_old_contents;      /* Only its time has changed. */
} sr_rewritten_file;

typedef SR_VECTOR(sr_rewritten_file) sr_rewritten_files;

/* Returns the files of unknown role that the evidence shows to be CMake's work and that can be put back. */
sr_rewritten_files sr_restore_find_rewritten(sr_arena *arena, const sr_snapshot *snapshot,
                                             const sr_write_evidence *evidence);

/* Gives the file its old contents and time, or removes it if it is new. Returns false if it cannot. */
bool sr_restore_rewritten(const sr_rewritten_file *file);

typedef enum {
    SR_RESTORE_SCRIPTS, /* Only Ninja's headers, and the test lists and install scripts with their new times.
                         */
    /* All, but the manifests and scripts keep their new times. The build then does not run CMake again on
       account of an input that this configure has rewritten. */
    SR_RESTORE_ALL_AS_NEW,
    SR_RESTORE_ALL_AS_OLD /* All, with their old times. A regeneration that was due is still due. */
} sr_restore_scope;

/* Puts back the generator's own files. Returns false if one could not be put back. */
bool sr_restore_generated(const sr_snapshot *snapshot, sr_restore_scope scope);

#endif
