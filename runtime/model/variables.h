/* Looking up a CMake variable for a target: in its directory, then in those of the targets
   that it reaches. */
#ifndef SR_MODEL_VARIABLES_H
#define SR_MODEL_VARIABLES_H

#include "runtime/model/graph.h"

typedef struct {
    const char *name;
    const char *common;     /* The value wherever no directory has its own. */
    const uint32_t *holder; /* For each target, the one whose directory gives the value, or SR_NO_VERTEX.
                               NULL if no directory has its own. */
} sr_variable;

/* The names that some directory has its own value of, as a set. */
sr_map sr_variables_local(sr_arena *arena, const sr_model *model);

/* Works out the variable for all targets at once. `local` is from sr_variables_local. */
sr_variable sr_variable_resolve(sr_arena *arena, const sr_graph *graph, const sr_map *local,
                                const char *name);

/* NULL if it is unset. */
const char *sr_variable_value(const sr_variable *variable, const sr_model *model, uint32_t target);

/* Every variable that the project is known to set anywhere, sorted. */
sr_strings sr_variables_set(sr_arena *arena, const sr_project *project);

#endif
