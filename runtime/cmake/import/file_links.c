#include "runtime/cmake/import/file_links.h"

/* Returns the project's target that a word of the node's link stands for, or NULL. A file must lie in the
   build tree. A -lNAME could also mean a library of the system's, so it counts only if the project's library
   is built before the node. */
static const sr_recorded_target *target_named(const sr_draft *draft, const sr_draft_node *node,
                                              const char *word) {
    const sr_configuration *configuration = draft->configuration;
    bool is_flag = sr_text_starts(word, "-l");
    if (!is_flag && !sr_text_starts(word, configuration->folder)) {
        return NULL;
    }
    const char *name = sr_map_get(&configuration->libraries, sr_library_name(draft->arena, word));
    if (!name) {
        return NULL;
    }
    if (is_flag && !(node->built && sr_map_find(&node->built->prerequisites, name))) {
        return NULL;
    }
    return sr_map_get(&draft->recording->global_targets, name);
}

/* Adds an edge if the word stands for one of the project's targets, and returns whether it does. */
static bool link_if_target(sr_draft *draft, sr_draft_node *node, sr_links *links, const char *word) {
    const sr_recorded_target *target = target_named(draft, node, word);
    if (target) {
        sr_draft_add_edge(draft, node, links, target);
    }
    return target != NULL;
}

static void replace_libraries(sr_draft *draft, sr_draft_node *node, sr_links *links) {
    size_t kept = 0;
    SR_EACH(library, links->libraries) {
        if (!link_if_target(draft, node, links, *library)) {
            links->libraries.items[kept++] = *library;
        }
    }
    links->libraries.count = kept;
}

/* Looks through the options on the node's real link line. The plain items of its list of libraries are passed
   over, as they include all that the node links only through other targets. */
static void search_link_options(sr_draft *draft, sr_draft_node *node) {
    SR_EACH(word, node->built->link.words) {
        if (sr_text_starts(word->text, "-Wl,")) {
            sr_strings pieces = sr_text_split(draft->arena, word->text, ",");
            SR_EACH(piece, pieces) {
                link_if_target(draft, node, &node->target.own, *piece);
            }
        } else if (word->origin != SR_WORD_LINK_ITEM) {
            link_if_target(draft, node, &node->target.own, word->text);
        }
    }
}

void sr_draft_add_file_links(sr_draft *draft) {
    for (size_t i = 0; i < draft->reached.count; i++) {
        sr_draft_node *node = &draft->nodes[draft->reached.items[i]];
        replace_libraries(draft, node, &node->target.own);
        replace_libraries(draft, node, &node->target.interface);
        if (node->built) {
            search_link_options(draft, node);
        }
    }
}
