/* A project may link a library of its own by its file or with -l, as for --whole-archive.
   That is a link too. */
#include "runtime/cmake/import/graph.h"

/* The project's target that `item` names for `node`, or NULL. */
static const sr_recorded_target *target_named(const sr_graph *graph, const sr_node *node, const char *item) {
    const sr_configuration *configuration = graph->configuration;
    bool is_flag = sr_text_starts(item, "-l");
    if (!is_flag && !sr_text_starts(item, configuration->folder)) {
        return NULL;
    }
    const char *name = sr_map_get(&configuration->libraries, sr_library_name(graph->arena, item));
    bool meant = name && (!is_flag || (node->built && sr_map_find(&node->built->prerequisites, name)));
    return meant ? sr_map_get(&graph->recording->global_targets, name) : NULL;
}

static void take_from_libraries(sr_graph *graph, sr_node *node, sr_links *links) {
    size_t kept = 0;
    SR_EACH(library, links->libraries) {
        const sr_recorded_target *target = target_named(graph, node, *library);
        if (target) {
            sr_graph_add_edge(graph, node, links, target);
        } else {
            links->libraries.items[kept++] = *library;
        }
    }
    links->libraries.count = kept;
}

static void take_from_options(sr_graph *graph, sr_node *node) {
    SR_EACH(word, node->built->link.words) {
        bool wrapped = sr_text_starts(word->text, "-Wl,");
        sr_strings pieces = wrapped || word->origin != SR_WORD_LINK_ITEM
                                ? sr_text_split(graph->arena, word->text, wrapped ? "," : "")
                                : (sr_strings){0};
        SR_EACH(piece, pieces) {
            const sr_recorded_target *target = target_named(graph, node, *piece);
            if (target) {
                sr_graph_add_edge(graph, node, &node->target.own, target);
            }
        }
    }
}

void sr_graph_link_files(sr_graph *graph) {
    for (size_t i = 0; i < graph->reached.count; i++) {
        sr_node *node = &graph->nodes[graph->reached.items[i]];
        take_from_libraries(graph, node, &node->target.own);
        take_from_libraries(graph, node, &node->target.interface);
        if (node->built) {
            take_from_options(graph, node);
        }
    }
}
