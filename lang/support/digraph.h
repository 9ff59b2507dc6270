/* Directed graphs over numbered vertices. Everything here takes linear time and does not recurse. */
#ifndef SR_SUPPORT_DIGRAPH_H
#define SR_SUPPORT_DIGRAPH_H

#include <stdbool.h>
#include <stdint.h>

#include "lang/support/arena.h"

#define SR_NO_VERTEX UINT32_MAX

typedef SR_VECTOR(uint32_t) sr_indexes;

typedef struct {
    uint32_t from, to;
} sr_edge;

typedef SR_VECTOR(sr_edge) sr_edges;

typedef struct {
    uint32_t vertex_count;
    const uint32_t *starts; /* Vertex v's neighbours are from starts[v] up to starts[v + 1]. */
    uint32_t *neighbours;
} sr_digraph;

/* The strongly connected components, numbered so that no edge leads to a higher one. */
typedef struct {
    uint32_t count;
    const uint32_t *of; /* Each vertex's component. */
    sr_digraph members; /* From a component to its vertices, each mostly after those that it leads to. */
} sr_partition;

/* Builds a graph of the vertices from 0 to `vertex_count` - 1. If `reversed` is set, every edge is turned
   round. Each vertex's neighbours keep the order of `edges`. */
sr_digraph sr_digraph_build(sr_arena *arena, uint32_t vertex_count, sr_edges edges, bool reversed);

/* Returns the vertices that `vertex` has an edge to. The result points into the graph, and must not be pushed
   to. */
static inline sr_indexes sr_digraph_neighbours(const sr_digraph *graph, uint32_t vertex) {
    return (sr_indexes){.items = graph->neighbours + graph->starts[vertex],
                        .count = graph->starts[vertex + 1] - graph->starts[vertex]};
}

/* Groups the vertices that can all reach each other. A vertex that is on no cycle is a component by itself.
   Going through the components in order visits what a vertex leads to before the vertex. */
sr_partition sr_digraph_partition(sr_arena *arena, const sr_digraph *graph);

/* Searches breadth first from the `seeds`, never entering a `blocked` vertex (which may be NULL).
   Gives each vertex the one that it was found from: itself for a seed, and SR_NO_VERTEX if it was not found.
   `order`, unless NULL, receives the found vertices, nearest first. */
uint32_t *sr_digraph_search(sr_arena *arena, const sr_digraph *graph, sr_indexes seeds, const bool *blocked,
                            sr_indexes *order);

#endif
