/* The values that rules see of variables, directory by directory. */
#ifndef SR_CMAKE_VARIABLES_H
#define SR_CMAKE_VARIABLES_H

#include "runtime/cmake/import/recording.h"

typedef struct {
    sr_map common;         /* The values that all directories share. */
    const sr_map **others; /* For each directory the rest, or NULL. Directories that agree share one map. */
} sr_variables;

/* Works out each of `names` from ordinary variables, the cache, and what functions set. */
sr_variables sr_variables_resolve(sr_arena *arena, const sr_recording *recording, const sr_map *cache,
                                  sr_strings names);

#endif
