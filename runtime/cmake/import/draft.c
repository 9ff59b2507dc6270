#include "runtime/cmake/import/draft.h"

uint32_t sr_draft_index(const sr_draft *draft, const sr_draft_node *node) {
    return (uint32_t)(node - draft->nodes);
}

void sr_draft_reach(sr_draft *draft, sr_draft_node *node) {
    if (!node->reached) {
        node->reached = true;
        SR_PUSH(draft->arena, draft->reached, sr_draft_index(draft, node));
    }
}

void sr_draft_add_edge(sr_draft *draft, sr_draft_node *from, sr_links *links,
                       const sr_recorded_target *target) {
    sr_draft_node *to = &draft->nodes[target->index];
    if (to == from) {
        return;
    }
    SR_PUSH(draft->arena, links->targets, sr_draft_index(draft, to));
    if (links == &from->target.own) {
        SR_PUSH(draft->arena, to->users, sr_draft_index(draft, from));
    } else {
        SR_PUSH(draft->arena, to->passers, sr_draft_index(draft, from));
    }
    sr_draft_reach(draft, to);
}
