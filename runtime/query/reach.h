/* Which targets reach a target, a library or a flag, as the conditions `link`, `library` and `flag` ask.

   An index says which vertices of the link graph hold each name. A search starts at those that match, and
   goes up the graph, so it answers for all targets at once. */
#ifndef SR_QUERY_REACH_H
#define SR_QUERY_REACH_H

#include "lang/domain/terms.h"
#include "runtime/query/link_graph.h"

/* Each map leads from a text to the sr_indexes of the vertices that hold it. */
typedef struct {
    const sr_link_graph *graph;
    sr_map names;           /* The names and aliases of targets. */
    sr_map libraries;       /* Outside libraries, by their sr_library_name. */
    sr_map library_paths;   /* The same, as they are spelled. */
    sr_map flags;           /* The flags that a target has of its own, or hands on. */
    sr_map inherited_flags; /* The flags that a step has only from a linked target. */
} sr_reach_index;

/* What one condition looks for. */
typedef struct {
    sr_reach reach;
    bool direct; /* Only the target itself counts. A flag is then found if any of its steps may have it. */
    sr_strings globs; /* Any of them may match. */
    sr_strings via;   /* A path does not count if it leads through a target that matches one of these. */
} sr_search;

sr_reach_index sr_reach_build(sr_arena *arena, const sr_link_graph *graph);

/* Returns the answer for each target, or NULL if nothing in the model matches. */
const bool *sr_reach_find(sr_arena *arena, const sr_reach_index *index, const sr_search *search);

/* How a target reaches a match. */
typedef struct {
    const char *text; /* It reads like "app -> core links mpi", and is NULL if there is no way. */
    size_t glob;      /* The index of the glob that matched. */
    size_t via; /* For an excluded way, the index of a glob of `via` that excludes it, or their number. */
} sr_reach_way;

/* Returns the shortest way from the target to a match. */
sr_reach_way sr_reach_find_way(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                               uint32_t target);

/* Returns the shortest way that there would be without the search's `via`. */
sr_reach_way sr_reach_find_excluded_way(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                                        uint32_t target);

/* Returns a hint if the model has no target of that name but something very like it, and otherwise NULL. */
const char *sr_reach_lookalike(sr_arena *arena, const sr_reach_index *index, const char *name);

/* Returns the first flag on the step's command line that matches a glob, or NULL. */
const char *sr_reach_step_flag(const sr_step *step, sr_strings globs);

#endif
