/* Looking up a CMake variable for a target.

   The value of the target's own directory comes first, and then the one that all directories share. If
   there is neither, the value is that of the nearest target that it links, directly or not, whose
   directory has one. So a program sees the `Kokkos_DEVICES` that find_package() set only in the
   directory of its library. */
#ifndef SR_QUERY_VARIABLES_H
#define SR_QUERY_VARIABLES_H

#include "runtime/query/link_graph.h"

/* A variable, worked out for all targets. */
typedef struct {
    const char *name;
    const char *common; /* The value that all directories share, or NULL. */
    /* By target: the target whose directory gives it the value, or SR_NO_VERTEX if it has the common one.
       The array is NULL if no directory has a value of its own. */
    const uint32_t *holder;
} sr_variable;

/* Returns a map whose keys are the names of which some directory has its own value. */
sr_map sr_variable_local_names(sr_arena *arena, const sr_model *model);

/* Works out the variable for all targets at once. `local_names` comes from sr_variable_local_names. */
sr_variable sr_variable_resolve(sr_arena *arena, const sr_link_graph *graph, const sr_map *local_names,
                                const char *name);

/* Returns the variable's value for the target, or NULL if it is unset there. */
const char *sr_variable_value(const sr_variable *variable, const sr_model *model, uint32_t target);

/* Returns the sorted names of all variables that the project is known to set anywhere. */
sr_strings sr_variable_all_names(sr_arena *arena, const sr_project *project);

#endif
