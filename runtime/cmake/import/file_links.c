/* A project may link a library of its own by its file or with -l, as for --whole-archive.
   That is a link too. */
#include "runtime/cmake/import/draft.h"

/* The project's target that `item` names for `node`, or NULL. */
static const sr_recorded_target *target_named(const sr_draft *draft, const sr_draft_node *node,
                                              const char *item) {
    const sr_configuration *configuration = draft->configuration;
    bool is_flag = sr_text_starts(item, "-l");
    if (!is_flag && !sr_text_starts(item, configuration->folder)) {
        return NULL;
    }
    const char *name = sr_map_get(&configuration->libraries, sr_library_name(draft->arena, item));
    bool meant = name && (!is_flag || (node->built && sr_map_find(&node->built->prerequisites, name)));
    return meant ? sr_map_get(&draft->recording->global_targets, name) : NULL;
}

static void take_from_libraries(sr_draft *draft, sr_draft_node *node, sr_links *links) {
    size_t kept = 0;
    SR_EACH(library, links->libraries) {
        const sr_recorded_target *target = target_named(draft, node, *library);
        if (target) {
            sr_draft_add_edge(draft, node, links, target);
        } else {
            links->libraries.items[kept++] = *library;
        }
    }
    links->libraries.count = kept;
}

static void take_from_options(sr_draft *draft, sr_draft_node *node) {
    SR_EACH(word, node->built->link.words) {
        bool wrapped = sr_text_starts(word->text, "-Wl,");
        sr_strings pieces = wrapped || word->origin != SR_WORD_LINK_ITEM
                                ? sr_text_split(draft->arena, word->text, wrapped ? "," : "")
                                : (sr_strings){0};
        SR_EACH(piece, pieces) {
            const sr_recorded_target *target = target_named(draft, node, *piece);
            if (target) {
                sr_draft_add_edge(draft, node, &node->target.own, target);
            }
        }
    }
}

void sr_draft_link_files(sr_draft *draft) {
    for (size_t i = 0; i < draft->reached.count; i++) {
        sr_draft_node *node = &draft->nodes[draft->reached.items[i]];
        take_from_libraries(draft, node, &node->target.own);
        take_from_libraries(draft, node, &node->target.interface);
        if (node->built) {
            take_from_options(draft, node);
        }
    }
}
