#include "lang/base/digraph.h"

#include <string.h>

static uint32_t *new_vertices(sr_arena *arena, uint32_t count) {
    return memset(SR_NEW_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

sr_digraph sr_digraph_build(sr_arena *arena, uint32_t vertex_count, sr_edges edges, bool reversed) {
    uint32_t *starts = SR_NEW_ARRAY(arena, uint32_t, (size_t)vertex_count + 2);
    uint32_t *neighbours = SR_NEW_ARRAY(arena, uint32_t, edges.count);
    SR_EACH(edge, edges) {
        starts[(reversed ? edge->to : edge->from) + 2]++;
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        starts[vertex + 2] += starts[vertex + 1];
    }
    SR_EACH(edge, edges) {
        neighbours[starts[(reversed ? edge->to : edge->from) + 1]++] = reversed ? edge->from : edge->to;
    }
    return (sr_digraph){vertex_count, starts, neighbours};
}

/* Tarjan's algorithm, with the call stack made explicit. */
typedef struct {
    const sr_digraph *graph;
    uint32_t *component, *number, *lowest;
    uint32_t *followed;       /* How many of each vertex's edges. */
    uint32_t *path, *waiting; /* Two stacks. */
    sr_edge *membership;      /* From a component to a vertex, for each that has been placed. */
    uint32_t placed, path_length, waiting_count, numbered, component_count;
} tarjan;

static void enter(tarjan *state, uint32_t vertex) {
    state->number[vertex] = state->lowest[vertex] = ++state->numbered;
    state->path[state->path_length++] = state->waiting[state->waiting_count++] = vertex;
}

static void lower(tarjan *state, uint32_t vertex, uint32_t bound) {
    state->lowest[vertex] = bound < state->lowest[vertex] ? bound : state->lowest[vertex];
}

static void leave(tarjan *state, uint32_t vertex) {
    if (--state->path_length > 0) {
        lower(state, state->path[state->path_length - 1], state->lowest[vertex]);
    }
    if (state->lowest[vertex] == state->number[vertex]) {
        while (state->component[vertex] == SR_NO_VERTEX) {
            uint32_t member = state->waiting[--state->waiting_count];
            state->component[member] = state->component_count;
            state->membership[state->placed++] = (sr_edge){state->component_count, member};
        }
        state->component_count++;
    }
}

static void explore(tarjan *state, uint32_t root) {
    enter(state, root);
    while (state->path_length > 0) {
        uint32_t vertex = state->path[state->path_length - 1];
        sr_indexes neighbours = sr_digraph_neighbours(state->graph, vertex);
        if (state->followed[vertex] == neighbours.count) {
            leave(state, vertex);
            continue;
        }
        uint32_t next = neighbours.items[state->followed[vertex]++];
        if (!state->number[next]) {
            enter(state, next);
        } else if (state->component[next] == SR_NO_VERTEX) {
            lower(state, vertex, state->number[next]);
        }
    }
}

sr_partition sr_digraph_partition(sr_arena *arena, const sr_digraph *graph) {
    sr_arena scratch = {0};
    uint32_t count = graph->vertex_count;
    tarjan state = {.graph = graph,
                    .component = new_vertices(arena, count),
                    .number = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .lowest = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .followed = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .path = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .waiting = SR_NEW_ARRAY(&scratch, uint32_t, count)};
    sr_edges membership = {state.membership = SR_NEW_ARRAY(&scratch, sr_edge, count), count, count};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (!state.number[vertex]) {
            explore(&state, vertex);
        }
    }
    sr_partition partition = {state.component_count, state.component,
                              sr_digraph_build(arena, state.component_count, membership, false)};
    sr_arena_free(&scratch);
    return partition;
}

uint32_t *sr_digraph_search(sr_arena *arena, const sr_digraph *graph, sr_indexes seeds, const bool *blocked,
                            sr_indexes *order) {
    uint32_t *found_from = new_vertices(arena, graph->vertex_count);
    sr_indexes queue = {SR_NEW_ARRAY(arena, uint32_t, graph->vertex_count), 0, graph->vertex_count};
    SR_EACH(seed, seeds) {
        if (found_from[*seed] == SR_NO_VERTEX && !(blocked && blocked[*seed])) {
            found_from[*seed] = queue.items[queue.count++] = *seed;
        }
    }
    for (size_t next = 0; next < queue.count; next++) {
        sr_indexes neighbours = sr_digraph_neighbours(graph, queue.items[next]);
        SR_EACH(neighbour, neighbours) {
            if (found_from[*neighbour] == SR_NO_VERTEX && !(blocked && blocked[*neighbour])) {
                found_from[*neighbour] = queue.items[next];
                queue.items[queue.count++] = *neighbour;
            }
        }
    }
    if (order) {
        *order = queue;
    }
    return found_from;
}
