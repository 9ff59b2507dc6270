/* Which targets reach a target, a library or a flag. One search answers for all targets at once. */
#ifndef SR_MODEL_REACH_H
#define SR_MODEL_REACH_H

#include "lang/base/terms.h"
#include "runtime/model/graph.h"

/* From each text to the sr_indexes of the vertices that hold it. */
typedef struct {
    const sr_graph *graph;
    sr_map names, libraries, library_paths, flags, inherited_flags;
} sr_reach_index;

typedef struct {
    sr_reach reach;
    bool direct; /* For a flag, a search only tells whether some step may have it. */
    sr_strings globs, via;
} sr_search;

sr_reach_index sr_reach_build(sr_arena *arena, const sr_graph *graph);

/* The answer for each target, or NULL if it is false for all. */
const bool *sr_reach_find(sr_arena *arena, const sr_reach_index *index, const sr_search *search);

/* How the target reaches it, as "app -> core -> -lmpi", or NULL if it does not. */
const char *sr_reach_path(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                          uint32_t target);

/* For a target's name that the model lacks: a hint at what it has instead, or NULL. */
const char *sr_reach_lookalike(sr_arena *arena, const sr_reach_index *index, const char *name);

/* The first flag on the step's command line that matches a glob, or NULL. */
const char *sr_reach_step_flag(const sr_step *step, sr_strings globs);

#endif
