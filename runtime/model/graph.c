#include "runtime/model/graph.h"

enum { NAMES_AT_EACH_END = 4 };

sr_graph sr_graph_build(sr_arena *arena, const sr_model *model) {
    sr_arena scratch = {0};
    sr_edges edges = {0};
    for (size_t i = 0; i < model->targets.count; i++) {
        const sr_target *target = &model->targets.items[i];
        edges.capacity += 1 + 2 * target->own.targets.count + target->interface.targets.count;
    }
    edges.items = SR_NEW_ARRAY(&scratch, sr_edge, edges.capacity);
    for (uint32_t target = 0; target < model->targets.count; target++) {
        SR_PUSH(&scratch, edges, (sr_edge){sr_vertex_used(target), sr_vertex_built(target)});
        SR_EACH(linked, model->targets.items[target].own.targets) {
            SR_PUSH(&scratch, edges, (sr_edge){sr_vertex_built(target), sr_vertex_used(*linked)});
            /* A shortcut, so that every link is one edge long and "nearest" means what it says. */
            SR_PUSH(&scratch, edges, (sr_edge){sr_vertex_used(target), sr_vertex_used(*linked)});
        }
        SR_EACH(linked, model->targets.items[target].interface.targets) {
            SR_PUSH(&scratch, edges, (sr_edge){sr_vertex_used(target), sr_vertex_used(*linked)});
        }
    }
    uint32_t vertices = 2 * (uint32_t)model->targets.count;
    sr_graph graph = {.model = model,
                      .down = sr_digraph_build(arena, vertices, edges, false),
                      .up = sr_digraph_build(arena, vertices, edges, true)};
    sr_arena_free(&scratch);
    graph.cycles = sr_digraph_partition(arena, &graph.down);
    return graph;
}

bool *sr_graph_mark(sr_arena *arena, const sr_digraph *edges, sr_indexes seeds, const bool *blocked) {
    sr_arena scratch = {0};
    const uint32_t *found = sr_digraph_search(&scratch, edges, seeds, blocked, NULL);
    bool *marks = SR_NEW_ARRAY(arena, bool, edges->vertex_count / 2);
    for (uint32_t target = 0; target < edges->vertex_count / 2; target++) {
        marks[target] = found[sr_vertex_built(target)] != SR_NO_VERTEX;
    }
    sr_arena_free(&scratch);
    return marks;
}

const char *sr_graph_follow(sr_arena *arena, const sr_graph *graph, const uint32_t *toward, uint32_t vertex) {
    sr_indexes path = {0};
    SR_PUSH(arena, path, sr_vertex_target(vertex));
    for (; toward[vertex] != vertex; vertex = toward[vertex]) {
        if (sr_vertex_target(toward[vertex]) != sr_vertex_target(vertex)) {
            SR_PUSH(arena, path, sr_vertex_target(toward[vertex]));
        }
    }
    sr_buffer text = {.arena = arena};
    for (size_t i = 0; i < path.count; i++) {
        if (i == NAMES_AT_EACH_END && path.count - i > NAMES_AT_EACH_END + 1) {
            sr_buffer_print(&text, " -> (%zu more)", path.count - i - NAMES_AT_EACH_END);
            i = path.count - NAMES_AT_EACH_END;
        }
        sr_buffer_print(&text, "%s%s", i ? " -> " : "", graph->model->targets.items[path.items[i]].name);
    }
    return sr_buffer_text(&text);
}

const char *sr_graph_path(sr_arena *arena, const sr_graph *graph, uint32_t from, uint32_t to) {
    sr_arena scratch = {0};
    uint32_t end = sr_vertex_built(to);
    const uint32_t *toward = sr_digraph_search(&scratch, &graph->up, (sr_indexes){&end, 1, 1}, NULL, NULL);
    bool found = toward[sr_vertex_built(from)] != SR_NO_VERTEX;
    const char *path =
        found ? sr_text_copy(arena, sr_graph_follow(&scratch, graph, toward, sr_vertex_built(from))) : NULL;
    sr_arena_free(&scratch);
    return path;
}
