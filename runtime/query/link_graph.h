/* The link graph of a model.

   Each target is two vertices, because it does not use what it only hands to its consumers. Its "built"
   vertex leads to what it links itself. Its "used" vertex, at which its consumers arrive, leads to the built
   one and also to its interface. So where `core` links `zlib` and has `mpi` only in its interface, an `app`
   that links `core` reaches `mpi`, and `core` itself does not:

       app.built -> core.used -> core.built -> zlib.used
                              -> mpi.used

   Static libraries may link each other in a circle. A "cycle" is a largest set of vertices that all reach
   each other, and a vertex that is in no circle counts as a cycle of one. So each vertex is in exactly one
   cycle, and the cycles can be put in order. */
#ifndef SR_QUERY_LINK_GRAPH_H
#define SR_QUERY_LINK_GRAPH_H

#include "lang/support/digraph.h"
#include "runtime/model/model.h"

typedef struct {
    const sr_model *model;
    sr_digraph down;     /* Its edges lead from what links to what is linked. */
    sr_digraph up;       /* It has the same edges, reversed. */
    sr_partition cycles; /* They are numbered so that what is linked comes before what links it. */
} sr_link_graph;

static inline uint32_t sr_vertex_built(uint32_t target) {
    return 2 * target;
}

static inline uint32_t sr_vertex_used(uint32_t target) {
    return 2 * target + 1;
}

static inline uint32_t sr_vertex_target(uint32_t vertex) {
    return vertex / 2;
}

static inline bool sr_vertex_is_built(uint32_t vertex) {
    return vertex % 2 == 0;
}

sr_link_graph sr_link_graph_build(sr_arena *arena, const sr_model *model);

/* Returns, by target, whether its built vertex can be reached from the `seeds` along `edges`, which are a
   graph's `down` or `up`. The search enters no vertex that is marked in `blocked`, which may be NULL. */
bool *sr_link_graph_mark(sr_arena *arena, const sr_digraph *edges, sr_indexes seeds, const bool *blocked);

/* Returns the route from `vertex` to its seed as "app -> core -> zlib", with the middle left out if it is
   long. `found_from` is the result of an sr_digraph_search that found the vertex. */
const char *sr_link_graph_describe_route(sr_arena *arena, const sr_link_graph *graph,
                                         const uint32_t *found_from, uint32_t vertex);

/* Returns a shortest path from a target to one that it links, in the same form, or NULL if there is none. */
const char *sr_link_graph_describe_path(sr_arena *arena, const sr_link_graph *graph, uint32_t from,
                                        uint32_t to);

#endif
