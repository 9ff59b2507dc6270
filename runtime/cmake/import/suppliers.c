/* A search from each target for the suppliers of its flags would take quadratic time. So the search goes the
   other way: the first question about a key starts one search backward from all of that key's suppliers, and
   its result answers for every target. */
#include "runtime/cmake/import/suppliers.h"

#include <limits.h>

/* What is known of one key. */
typedef struct {
    sr_indexes suppliers;
    unsigned char *receivers; /* It has a bit for each node that links a supplier, or is NULL until needed. */
} supply;

void sr_suppliers_add(sr_suppliers *suppliers, const char *key, uint32_t node) {
    sr_arena *arena = suppliers->draft->arena;
    supply *item = SR_MAP_OBTAIN(arena, &suppliers->by_key, key, supply);
    SR_PUSH(arena, item->suppliers, node);
}

static unsigned char *new_bits(sr_arena *arena, size_t count) {
    return SR_NEW_ARRAY(arena, unsigned char, count / CHAR_BIT + 1);
}

static bool has_bit(const unsigned char *bits, uint32_t index) {
    return (bits[index / CHAR_BIT] & (1U << (index % CHAR_BIT))) != 0;
}

static void set_bit(unsigned char *bits, uint32_t index) {
    bits[index / CHAR_BIT] |= (unsigned char)(1U << (index % CHAR_BIT));
}

typedef struct {
    sr_arena arena;
    sr_indexes queue;
    unsigned char *queued; /* It has a bit for each node that has been in the queue. */
} search;

static void enqueue(search *state, sr_indexes nodes) {
    SR_EACH(node, nodes) {
        if (!has_bit(state->queued, *node)) {
            set_bit(state->queued, *node);
            SR_PUSH(&state->arena, state->queue, *node);
        }
    }
}

/* The search goes on through nodes that only pass a supplier on, but those are not receivers themselves. */
static unsigned char *find_receivers(const sr_draft *draft, sr_indexes suppliers) {
    size_t node_count = draft->recording->targets.count;
    unsigned char *receivers = new_bits(draft->arena, node_count);
    search state = {0};
    state.queued = new_bits(&state.arena, node_count);
    enqueue(&state, suppliers);
    for (size_t i = 0; i < state.queue.count; i++) {
        const sr_draft_node *node = &draft->nodes[state.queue.items[i]];
        SR_EACH(user, node->users) {
            set_bit(receivers, *user);
        }
        enqueue(&state, node->users);
        enqueue(&state, node->passers);
    }
    sr_arena_free(&state.arena);
    return receivers;
}

bool sr_suppliers_serve(sr_suppliers *suppliers, const char *key, const sr_draft_node *node) {
    supply *item = sr_map_get(&suppliers->by_key, key);
    if (!item) {
        return false;
    }
    if (!item->receivers) {
        item->receivers = find_receivers(suppliers->draft, item->suppliers);
    }
    return has_bit(item->receivers, sr_draft_index(suppliers->draft, node));
}
