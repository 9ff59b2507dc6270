/* The probe is the set of CMake scripts in this folder. It runs inside CMake whenever this program
   reconfigures a tree. It stops CMake if the environment would change the cache, and on request it records
   what the File API does not tell. These functions install it, and read the small files that it leaves. */
#ifndef SR_CMAKE_PROBE_H
#define SR_CMAKE_PROBE_H

#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/stamp.h"
#include "runtime/system/process.h"

/* What the probe is to record. */
typedef struct {
    sr_strings variables;
    /* If set, the variables are only read as each directory ends, so values inside functions are missed. */
    bool unwatched;
    sr_strings target_globs; /* Aliases that match these are to be found even if nothing links them. */
} sr_probe_request;

/* What the scripts are to do in one reconfigure, besides guarding the cache against the environment. */
typedef struct {
    const sr_probe_request *to_record; /* NULL if nothing is to be recorded. */
    sr_cache_changes cache_changes;
    sr_strings traced_files; /* CMake is to trace the commands in these. */
    bool traces_all_files;
} sr_probe_tasks;

/* A file in the probe's folder, or the folder itself for "". */
const char *sr_probe_path(const sr_tree *tree, const char *name);

/* Adds the CMake code that tells a probe what to record. `prefix` starts the names in that probe's scripts.
 */
void sr_probe_add_request(sr_buffer *script, const char *prefix, const sr_probe_request *request);

/* Empties the probe's folder, writes the scripts, and adds to `command` what makes CMake run them.
   On failure the reason is in errno. */
bool sr_probe_install(const sr_tree *tree, const sr_probe_tasks *tasks, sr_command *command);

/* Where CMake writes the trace. */
const char *sr_probe_trace_path(const sr_tree *tree);

/* Whether the cache, as last read, still has the probe in it. */
bool sr_probe_is_cached(const sr_tree *tree);

/* The stamp of a file that is made when CMake has read the last directory, just before it generates. */
sr_stamp sr_probe_end_stamp(const sr_tree *tree);

/* Whether CMake failed, going by its standard error, because a variable was watched. It takes a watched value
   for CMake code, and so trips over a backslash in one. */
bool sr_probe_broke_watch(const char *errors);

/* Returns a line for each cache entry whose change made the probe stop CMake, or NULL if it did not. */
const char *sr_probe_refused_changes(const sr_tree *tree);

#endif
