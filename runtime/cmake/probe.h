/* The CMake scripts in probe/, which ride along on a reconfigure, and the folder that they work in. */
#ifndef SR_CMAKE_PROBE_H
#define SR_CMAKE_PROBE_H

#include "runtime/cmake/tree.h"
#include "runtime/system/process.h"

/* What the probe is to record. */
typedef struct {
    sr_strings variables;
    bool unwatched;          /* They are only read as each directory ends, so functions' values are missed. */
    sr_strings target_globs; /* Aliases that match these are to be found even if nothing links them. */
} sr_probe_request;

/* A file in the probe's folder, or the folder itself for "". */
const char *sr_probe_path(const sr_tree *tree, const char *name);

/* Empties the probe's folder, writes the scripts, and adds to `command` what makes CMake run them.
   Without a `request` they only guard the cache. On failure the reason is in errno. */
bool sr_probe_install(const sr_tree *tree, const sr_probe_request *request, sr_command *command);

/* Whether the cache, as last read, still has the probe in it. */
bool sr_probe_is_cached(const sr_tree *tree);

/* Whether CMake got to the end of the top directory, and so may have begun to write build files. */
bool sr_probe_saw_end(const sr_tree *tree);

/* Whether CMake failed, going by its standard error, because a variable was watched. It takes a watched value
   for CMake code, and so trips over a backslash in one. */
bool sr_probe_broke_watch(const char *errors);

/* If the probe stopped CMake, a line for each cache entry that was about to change. Otherwise NULL. */
const char *sr_probe_objection(const sr_tree *tree);

#endif
