/* A link starts with the code that is always there. For each symbol that this needs and does not define, it
   takes the nearest member that does, and goes on with the needs of that. So with

       main.o needs flush        libstore.a: store.o defines flush, and needs MPI_Barrier
                                             start.o defines start, and needs MPI_Init

   the program calls MPI_Barrier, but not MPI_Init. Unlike a linker, this goes back to earlier archives too.
   That makes no difference to a link that works, unless several archives define one symbol. */
#include "runtime/evidence/members.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 1 << 12 };

/* One of the units that define a symbol. */
typedef struct provider {
    sr_code_unit *unit;
    struct provider *next;
} provider;

typedef struct {
    uint64_t digest; /* It is 0 in a free slot. */
    provider *providers;
} slot;

struct sr_member_index {
    /* A hash table of the symbols that the files of all links so far define. It is never half full. An sr_map
       would copy each key, and a library in C++ has a million. */
    slot *slots;
    size_t slot_count, used_count;
    uint32_t link_count;
    const uint64_t *cycle_stamps; /* By cycle of the graph: a sum over all the files that it reaches. */
    sr_symbols **calls;           /* By target: the result of sr_members_list_calls, or NULL. */
};

typedef struct sr_member_index member_index;

static uint64_t read_digest(const char *bytes) {
    _Static_assert(SR_DIGEST_LENGTH == sizeof(uint64_t), "a digest is read as one number");
    uint64_t digest = 0;
    memcpy(&digest, bytes, sizeof digest);
    return digest;
}

/* Spreads the bits of a number, by the finaliser of SplitMix64. */
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Returns the slot that has the digest, or else the free one where it belongs. */
static slot *find_slot(const member_index *index, uint64_t digest) {
    size_t at = mix(digest) & (index->slot_count - 1);
    while (index->slots[at].digest && index->slots[at].digest != digest) {
        at = (at + 1) & (index->slot_count - 1);
    }
    return &index->slots[at];
}

static void grow(sr_arena *arena, member_index *index) {
    const slot *old = index->slots;
    size_t old_count = index->slot_count;
    index->slot_count *= 4;
    index->slots = SR_NEW_ARRAY(arena, slot, index->slot_count);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].digest) {
            *find_slot(index, old[i].digest) = old[i];
        }
    }
}

static void index_unit(sr_arena *arena, member_index *index, sr_code_unit *unit) {
    size_t count = strlen(unit->provides) / SR_DIGEST_LENGTH;
    while (2 * (index->used_count + count) >= index->slot_count) {
        grow(arena, index);
    }
    provider *providers = SR_NEW_ARRAY(arena, provider, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t digest = read_digest(unit->provides + i * SR_DIGEST_LENGTH);
        slot *found = find_slot(index, digest);
        index->used_count += !found->digest;
        providers[i] = (provider){unit, found->providers};
        *found = (slot){digest, &providers[i]};
    }
}

static member_index *index_of(sr_inventory *inventory) {
    if (!inventory->members) {
        sr_arena *arena = inventory->arena;
        inventory->members = SR_NEW(arena, member_index);
        *inventory->members = (member_index){
            .slots = SR_NEW_ARRAY(arena, slot, FIRST_SLOT_COUNT),
            .slot_count = FIRST_SLOT_COUNT,
            .calls = SR_NEW_ARRAY(arena, sr_symbols *, inventory->graph->model->targets.count)};
    }
    return inventory->members;
}

/* The state of working out one link. */
typedef struct {
    sr_arena *arena;
    sr_inventory *inventory;
    member_index *index;
    uint32_t number;                 /* It marks the units that this link is offered and takes. */
    sr_linked_units offered;         /* A unit's `rank` is its index here. */
    SR_VECTOR(sr_code_unit *) taken; /* It grows while their needs are met. */
} linker;

static void take(linker *link, sr_code_unit *unit) {
    if (unit->taken_by != link->number) {
        unit->taken_by = link->number;
        SR_PUSH(link->arena, link->taken, unit);
    }
}

static void offer(linker *link, sr_binary *binary, uint32_t vertex, bool is_taken) {
    SR_EACH(unit, binary->units) {
        if (!binary->is_indexed) {
            index_unit(link->inventory->arena, link->index, unit);
        }
        if (unit->offered_to != link->number) {
            unit->offered_to = link->number;
            unit->rank = (uint32_t)link->offered.count;
            SR_PUSH(link->arena, link->offered, (sr_linked_unit){unit, binary, vertex});
        }
        if (is_taken) {
            take(link, unit);
        }
    }
    binary->is_indexed = true;
}

/* Takes the nearest unit that defines the symbol, unless the link has one that does. */
static void meet_need(linker *link, const char *digest) {
    sr_code_unit *nearest = NULL;
    for (const provider *each = find_slot(link->index, read_digest(digest))->providers; each;
         each = each->next) {
        if (each->unit->taken_by == link->number) {
            return;
        }
        if (each->unit->offered_to == link->number && (!nearest || each->unit->rank < nearest->rank)) {
            nearest = each->unit;
        }
    }
    if (nearest) {
        take(link, nearest);
    }
}

/* Offers the link all files under the target, and takes those that it does not have to ask for. */
static void offer_all(linker *link, uint32_t target) {
    const sr_link_graph *graph = link->inventory->graph;
    uint32_t start = sr_vertex_built(target);
    sr_indexes nearest_first = {0};
    sr_digraph_search(link->arena, &graph->down, (sr_indexes){&start, 1, 1}, NULL, &nearest_first);
    sr_strings whole = {0};
    SR_EACH(vertex, nearest_first) {
        if (sr_vertex_is_built(*vertex)) {
            const sr_target *linked = &graph->model->targets.items[sr_vertex_target(*vertex)];
            sr_strings_append(link->arena, &whole, linked->files.whole_archives);
        }
    }
    sr_strings_sort_unique(&whole);
    SR_EACH(vertex, nearest_first) {
        const sr_vertex_code *code = &link->inventory->vertices[*vertex];
        for (size_t i = 0; i < code->inputs.count; i++) {
            sr_link_input input = code->inputs.items[i];
            bool is_own = *vertex == start && i < code->own_count;
            offer(link, input.binary, *vertex,
                  is_own || !input.archive || sr_strings_find(whole, input.archive));
        }
    }
}

sr_linked_units sr_members_link(sr_arena *arena, sr_inventory *inventory, uint32_t target) {
    member_index *index = index_of(inventory);
    linker link = {.arena = arena, .inventory = inventory, .index = index, .number = ++index->link_count};
    offer_all(&link, target);
    /* The start-up code needs this, and a test framework's archive may be what has it. */
    if (inventory->graph->model->targets.items[target].type == SR_EXECUTABLE) {
        char digest[SR_DIGEST_LENGTH];
        sr_listing_digest("main", digest);
        meet_need(&link, digest);
    }
    for (size_t i = 0; i < link.taken.count; i++) {
        const char *needs = link.taken.items[i]->needs;
        size_t count = strlen(needs) / SR_DIGEST_LENGTH;
        for (size_t need = 0; need < count; need++) {
            meet_need(&link, needs + need * SR_DIGEST_LENGTH);
        }
    }
    sr_linked_units held = {0};
    SR_EACH(offered, link.offered) {
        if (offered->unit->taken_by == link.number) {
            SR_PUSH(arena, held, *offered);
        }
    }
    return held;
}

/* Returns a number that stands for the vertex's own files, and for how its link takes them. */
static uint64_t stamp_vertex(const sr_inventory *inventory, uint32_t vertex) {
    const sr_target *target = &inventory->graph->model->targets.items[sr_vertex_target(vertex)];
    uint64_t stamp = target->type;
    SR_EACH(input, inventory->vertices[vertex].inputs) {
        stamp = mix(stamp + sr_map_hash(input->binary->stamp) + (input->binary->problem != NULL));
    }
    SR_EACH(name, target->files.whole_archives) {
        stamp = mix(stamp + sr_map_hash(*name));
    }
    return stamp;
}

static const uint64_t *stamp_cycles(const sr_inventory *inventory) {
    const sr_link_graph *graph = inventory->graph;
    uint64_t *stamps = SR_NEW_ARRAY(inventory->arena, uint64_t, graph->cycles.count);
    for (uint32_t cycle = 0; cycle < graph->cycles.count; cycle++) {
        uint64_t stamp = 0;
        sr_indexes vertices = sr_digraph_neighbours(&graph->cycles.members, cycle);
        SR_EACH(vertex, vertices) {
            stamp = mix(stamp + stamp_vertex(inventory, *vertex));
            sr_indexes linked = sr_digraph_neighbours(&graph->down, *vertex);
            SR_EACH(lower, linked) {
                stamp = mix(stamp + stamps[graph->cycles.of[*lower]]);
            }
        }
        stamps[cycle] = stamp;
    }
    return stamps;
}

/* Returns the name and then the readable name of each symbol that the target's link calls. */
static sr_strings find_calls(sr_inventory *inventory, uint32_t target) {
    sr_arena scratch = {0};
    sr_map seen = {0};
    sr_strings names = {0};
    sr_linked_units held = sr_members_link(&scratch, inventory, target);
    SR_EACH(linked, held) {
        SR_EACH(symbol, linked->unit->calls) {
            if (sr_map_mark(&scratch, &seen, symbol->name)) {
                SR_PUSH(inventory->arena, names, symbol->name);
                SR_PUSH(inventory->arena, names, symbol->readable);
            }
        }
    }
    sr_arena_free(&scratch);
    return names;
}

sr_symbols sr_members_list_calls(sr_inventory *inventory, uint32_t target) {
    sr_arena *arena = inventory->arena;
    const sr_link_graph *graph = inventory->graph;
    member_index *index = index_of(inventory);
    if (index->calls[target]) {
        return *index->calls[target];
    }
    if (!index->cycle_stamps) {
        index->cycle_stamps = stamp_cycles(inventory);
    }
    sr_store *store = sr_binaries_store(&inventory->binaries);
    const char *key = sr_text_format(arena, "link of %s %s", graph->model->targets.items[target].name,
                                     graph->model->config);
    const char *stamp =
        sr_text_format(arena, "%" PRIx64, index->cycle_stamps[graph->cycles.of[sr_vertex_built(target)]]);
    sr_strings names = {0};
    if (!sr_store_get(store, key, stamp, &names)) {
        names = find_calls(inventory, target);
        sr_store_put(store, key, stamp, names);
        sr_store_flush(store);
    }
    sr_symbols *calls = SR_NEW(arena, sr_symbols);
    for (size_t i = 0; i + 1 < names.count; i += 2) {
        SR_PUSH(arena, *calls, (sr_symbol){names.items[i], names.items[i + 1]});
    }
    index->calls[target] = calls;
    return *calls;
}
