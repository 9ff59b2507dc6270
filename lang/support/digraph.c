#include "lang/support/digraph.h"

/* Returns an array with an entry for each of `count` vertices, all of them SR_NO_VERTEX. */
static uint32_t *new_vertex_table(sr_arena *arena, uint32_t count) {
    uint32_t *table = SR_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        table[vertex] = SR_NO_VERTEX;
    }
    return table;
}

static sr_edge orient(sr_edge edge, bool reversed) {
    if (reversed) {
        return (sr_edge){edge.to, edge.from};
    }
    return edge;
}

/* This is a counting sort of the edges by the vertex that they leave. The counts are stored two places to the
   right, so that after summing, starts[v + 1] is where v's neighbours begin. Storing them moves it on to
   where they end, which is where those of v + 1 begin. */
sr_digraph sr_digraph_build(sr_arena *arena, uint32_t vertex_count, sr_edges edges, bool reversed) {
    uint32_t *starts = SR_NEW_ARRAY(arena, uint32_t, (size_t)vertex_count + 2);
    uint32_t *neighbours = SR_NEW_ARRAY(arena, uint32_t, edges.count);
    SR_EACH(edge, edges) {
        starts[orient(*edge, reversed).from + 2]++;
    }
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        starts[vertex + 2] += starts[vertex + 1];
    }
    SR_EACH(edge, edges) {
        sr_edge oriented = orient(*edge, reversed);
        uint32_t position = starts[oriented.from + 1]++;
        neighbours[position] = oriented.to;
    }
    return (sr_digraph){vertex_count, starts, neighbours};
}

/* The state of Tarjan's algorithm for strongly connected components.

   A depth-first walk numbers the vertices as it enters them. For each it also tracks the lowest number that
   can be reached from there among the vertices that have no component yet. If that is still its own number
   when the walk leaves a vertex, nothing below it leads further back. Then it forms a component with all
   vertices that were entered after it and have none yet.

   With the edges a->b, b->a and b->c, the walk numbers a, b and c as 1, 2 and 3. It leaves c with the lowest
   number 3, so {c} is component 0. It leaves b with 1, so b waits. It leaves a with 1, so {b, a} is
   component 1.

   The walk keeps a stack of its own, since a chain of targets can be longer than C's stack allows. */
typedef struct {
    const sr_digraph *graph;
    /* These four have an entry for each vertex. */
    uint32_t *component; /* It is SR_NO_VERTEX until the component is complete. */
    uint32_t *number;    /* It is 0 until the walk enters the vertex. */
    uint32_t *lowest;
    uint32_t *edges_followed;
    /* These three have room for all vertices from the start. */
    sr_indexes path;     /* The vertices from the walk's root to where it stands. */
    sr_indexes waiting;  /* The entered vertices that have no component yet. */
    sr_edges membership; /* An edge from each complete component to each of its vertices. */
    uint32_t entered_count, component_count;
} tarjan;

/* Returns an empty vector that can take `capacity` vertices without growing. */
static sr_indexes new_vertex_list(sr_arena *arena, uint32_t capacity) {
    return (sr_indexes){.items = SR_NEW_ARRAY(arena, uint32_t, capacity), .capacity = capacity};
}

static void enter_vertex(tarjan *state, uint32_t vertex) {
    state->entered_count++;
    state->number[vertex] = state->entered_count;
    state->lowest[vertex] = state->entered_count;
    state->path.items[state->path.count++] = vertex;
    state->waiting.items[state->waiting.count++] = vertex;
}

/* Records that the vertex with the given number can be reached from `vertex`. */
static void note_reachable(tarjan *state, uint32_t vertex, uint32_t number) {
    if (number < state->lowest[vertex]) {
        state->lowest[vertex] = number;
    }
}

/* Makes one component of `first` and of the waiting vertices that were entered after it. */
static void complete_component(tarjan *state, uint32_t first) {
    while (state->component[first] == SR_NO_VERTEX) {
        uint32_t member = state->waiting.items[--state->waiting.count];
        state->component[member] = state->component_count;
        state->membership.items[state->membership.count++] = (sr_edge){state->component_count, member};
    }
    state->component_count++;
}

/* Steps back from the last vertex of the path, all of whose edges have been followed. */
static void leave_vertex(tarjan *state, uint32_t vertex) {
    state->path.count--;
    if (state->path.count > 0) {
        uint32_t parent = state->path.items[state->path.count - 1];
        note_reachable(state, parent, state->lowest[vertex]);
    }
    if (state->lowest[vertex] == state->number[vertex]) {
        complete_component(state, vertex);
    }
}

/* Gives a component to every vertex that `root` leads to. The walk must not have entered `root` yet. */
static void walk_from(tarjan *state, uint32_t root) {
    enter_vertex(state, root);
    while (state->path.count > 0) {
        uint32_t vertex = state->path.items[state->path.count - 1];
        sr_indexes neighbours = sr_digraph_neighbours(state->graph, vertex);
        if (state->edges_followed[vertex] == neighbours.count) {
            leave_vertex(state, vertex);
            continue;
        }
        uint32_t next = neighbours.items[state->edges_followed[vertex]++];
        if (state->number[next] == 0) {
            enter_vertex(state, next);
        } else if (state->component[next] == SR_NO_VERTEX) {
            note_reachable(state, vertex, state->number[next]);
        }
    }
}

sr_partition sr_digraph_partition(sr_arena *arena, const sr_digraph *graph) {
    sr_arena scratch = {0};
    uint32_t count = graph->vertex_count;
    tarjan state = {.graph = graph,
                    .component = new_vertex_table(arena, count),
                    .number = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .lowest = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .edges_followed = SR_NEW_ARRAY(&scratch, uint32_t, count),
                    .path = new_vertex_list(&scratch, count),
                    .waiting = new_vertex_list(&scratch, count),
                    .membership = {.items = SR_NEW_ARRAY(&scratch, sr_edge, count), .capacity = count}};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (state.number[vertex] == 0) {
            walk_from(&state, vertex);
        }
    }
    sr_partition partition = {.count = state.component_count,
                              .of = state.component,
                              .members =
                                  sr_digraph_build(arena, state.component_count, state.membership, false)};
    sr_arena_free(&scratch);
    return partition;
}

/* The state of sr_digraph_search, whose comment explains the fields. */
typedef struct {
    const bool *blocked;
    uint32_t *found_from;
    sr_indexes order; /* It is also the queue of the search. */
} breadth_first_search;

/* Queues a vertex, unless it is blocked or was found before. */
static inline void discover(breadth_first_search *search, uint32_t vertex, uint32_t from) {
    if (search->found_from[vertex] != SR_NO_VERTEX || (search->blocked && search->blocked[vertex])) {
        return;
    }
    search->found_from[vertex] = from;
    search->order.items[search->order.count++] = vertex;
}

uint32_t *sr_digraph_search(sr_arena *arena, const sr_digraph *graph, sr_indexes seeds, const bool *blocked,
                            sr_indexes *order) {
    breadth_first_search search = {.blocked = blocked,
                                   .found_from = new_vertex_table(arena, graph->vertex_count),
                                   .order = new_vertex_list(arena, graph->vertex_count)};
    SR_EACH(seed, seeds) {
        discover(&search, *seed, *seed);
    }
    for (size_t next = 0; next < search.order.count; next++) {
        uint32_t vertex = search.order.items[next];
        sr_indexes neighbours = sr_digraph_neighbours(graph, vertex);
        SR_EACH(neighbour, neighbours) {
            discover(&search, *neighbour, vertex);
        }
    }
    if (order) {
        *order = search.order;
    }
    return search.found_from;
}
