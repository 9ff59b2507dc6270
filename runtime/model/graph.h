/* The link graph. Each target is two vertices, because it does not use what it only hands to its consumers:
   "built" leads to what it links itself, and "used", where consumers arrive, leads to all of it. */
#ifndef SR_MODEL_GRAPH_H
#define SR_MODEL_GRAPH_H

#include "lang/base/digraph.h"
#include "runtime/model/model.h"

typedef struct {
    const sr_model *model;
    sr_digraph down, up; /* To what is linked, and to what links. */
    sr_partition cycles; /* Of `down`: what is linked comes before what links it. */
} sr_graph;

static inline uint32_t sr_vertex_built(uint32_t target) {
    return 2 * target;
}

static inline uint32_t sr_vertex_used(uint32_t target) {
    return 2 * target + 1;
}

static inline uint32_t sr_vertex_target(uint32_t vertex) {
    return vertex / 2;
}

sr_graph sr_graph_build(sr_arena *arena, const sr_model *model);

/* Marks each target whose built vertex can be reached from the `seeds` along `edges`, avoiding `blocked`. */
bool *sr_graph_mark(sr_arena *arena, const sr_digraph *edges, sr_indexes seeds, const bool *blocked);

/* "app -> core -> zlib", shortened if it is long.
   `toward` leads from `vertex` to a vertex that leads to itself. */
const char *sr_graph_follow(sr_arena *arena, const sr_graph *graph, const uint32_t *toward, uint32_t vertex);

/* A shortest path between two targets, as above, or NULL if there is none. */
const char *sr_graph_path(sr_arena *arena, const sr_graph *graph, uint32_t from, uint32_t to);

#endif
