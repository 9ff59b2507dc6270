/* Works out the value that rules see of each variable in each directory. */
#ifndef SR_CMAKE_DIRECTORY_VALUES_H
#define SR_CMAKE_DIRECTORY_VALUES_H

#include "runtime/cmake/recording/recording.h"

typedef struct {
    sr_map common; /* The values that all directories share. */
    /* The other values of each directory, by its index, or NULL if it has none. Directories that agree share
       one map. */
    const sr_map **others;
} sr_directory_values;

/* Works out each of `names` from ordinary variables, the `cache`, and what functions have set. */
sr_directory_values sr_directory_values_resolve(sr_arena *arena, const sr_recording *recording,
                                                const sr_map *cache, sr_strings names);

#endif
