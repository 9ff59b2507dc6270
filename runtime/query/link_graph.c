#include "runtime/query/link_graph.h"

/* A long path shows this many names at its start and at its end. */
enum { NAMES_AT_EACH_END = 4 };

/* Returns the edges that lead from what links to what is linked. */
static sr_edges list_edges(sr_arena *arena, const sr_model *model) {
    sr_edges edges = {0};
    /* The list is large, so it gets enough room at once. An arena would keep each smaller copy. */
    for (size_t i = 0; i < model->targets.count; i++) {
        const sr_target *target = &model->targets.items[i];
        edges.capacity += 1 + 2 * target->own.targets.count + target->interface.targets.count;
    }
    edges.items = SR_NEW_ARRAY(arena, sr_edge, edges.capacity);
    for (uint32_t target = 0; target < model->targets.count; target++) {
        SR_PUSH(arena, edges, (sr_edge){sr_vertex_used(target), sr_vertex_built(target)});
        SR_EACH(linked, model->targets.items[target].own.targets) {
            SR_PUSH(arena, edges, (sr_edge){sr_vertex_built(target), sr_vertex_used(*linked)});
            /* This shortcut makes every link one edge long, so a search finds the nearest target first. */
            SR_PUSH(arena, edges, (sr_edge){sr_vertex_used(target), sr_vertex_used(*linked)});
        }
        SR_EACH(linked, model->targets.items[target].interface.targets) {
            SR_PUSH(arena, edges, (sr_edge){sr_vertex_used(target), sr_vertex_used(*linked)});
        }
    }
    return edges;
}

sr_link_graph sr_link_graph_build(sr_arena *arena, const sr_model *model) {
    sr_arena scratch = {0};
    sr_edges edges = list_edges(&scratch, model);
    uint32_t vertex_count = 2 * (uint32_t)model->targets.count;
    sr_link_graph graph = {.model = model,
                           .down = sr_digraph_build(arena, vertex_count, edges, false),
                           .up = sr_digraph_build(arena, vertex_count, edges, true)};
    sr_arena_free(&scratch);
    graph.cycles = sr_digraph_partition(arena, &graph.down);
    return graph;
}

bool *sr_link_graph_mark(sr_arena *arena, const sr_digraph *edges, sr_indexes seeds, const bool *blocked) {
    sr_arena scratch = {0};
    const uint32_t *found_from = sr_digraph_search(&scratch, edges, seeds, blocked, NULL);
    uint32_t target_count = edges->vertex_count / 2;
    bool *marks = SR_NEW_ARRAY(arena, bool, target_count);
    for (uint32_t target = 0; target < target_count; target++) {
        marks[target] = found_from[sr_vertex_built(target)] != SR_NO_VERTEX;
    }
    sr_arena_free(&scratch);
    return marks;
}

const char *sr_link_graph_describe_route(sr_arena *arena, const sr_link_graph *graph,
                                         const uint32_t *found_from, uint32_t vertex) {
    const sr_target *targets = graph->model->targets.items;
    sr_strings names = {0};
    SR_PUSH(arena, names, targets[sr_vertex_target(vertex)].name);
    for (; found_from[vertex] != vertex; vertex = found_from[vertex]) {
        uint32_t next = sr_vertex_target(found_from[vertex]);
        if (next != sr_vertex_target(vertex)) {
            SR_PUSH(arena, names, targets[next].name);
        }
    }
    size_t shown_count = 2 * (size_t)NAMES_AT_EACH_END;
    if (names.count <= shown_count + 1) {
        return sr_strings_join(arena, names, " -> ");
    }
    sr_strings first = {.items = names.items, .count = NAMES_AT_EACH_END};
    sr_strings last = {.items = names.items + names.count - NAMES_AT_EACH_END, .count = NAMES_AT_EACH_END};
    return sr_text_format(arena, "%s -> (%zu more) -> %s", sr_strings_join(arena, first, " -> "),
                          names.count - shown_count, sr_strings_join(arena, last, " -> "));
}

const char *sr_link_graph_describe_path(sr_arena *arena, const sr_link_graph *graph, uint32_t from,
                                        uint32_t to) {
    sr_arena scratch = {0};
    uint32_t start = sr_vertex_built(from);
    uint32_t end = sr_vertex_built(to);
    const uint32_t *found_from =
        sr_digraph_search(&scratch, &graph->up, (sr_indexes){.items = &end, .count = 1}, NULL, NULL);
    const char *path = NULL;
    if (found_from[start] != SR_NO_VERTEX) {
        path = sr_text_copy(arena, sr_link_graph_describe_route(&scratch, graph, found_from, start));
    }
    sr_arena_free(&scratch);
    return path;
}
