/* The cycles that link_graph.h defines are visited in order, and each is "completed": it gets a list of its
   own votes and those of its "sources", the cycles that votes come to it from.

   That takes linear time while the lists are short. But if each library of a chain `app -> t3 -> t2 -> t1`
   has a value of its own, the lists {1}, {1 2} and {1 2 3} add up to a square, and only that of `app` is ever
   read. So where the lists get long, a cycle that nobody will ask about keeps only its own votes. A cycle
   that will be asked about collects its list by a search that stops at completed cycles. */
#include "runtime/plan/flow.h"

/* A list of this length is always short enough to be copied from one cycle to the next. */
enum { SHORT_LIST = 32 };

/* What a flow knows of one cycle of the link graph. */
typedef struct {
    sr_votes votes;      /* Those that were offered here, or all that arrive here once it is complete. */
    bool is_complete;    /* `votes` holds all that arrive here, sorted. */
    uint32_t visited_by; /* It is one more than the last cycle whose search came here. */
} cycle_state;

struct sr_flow {
    sr_arena *arena;
    const sr_evaluation *evaluation;
    sr_flow_direction direction;
    sr_ranking ranking;
    const sr_partition *cycles;
    const sr_digraph *to_sources; /* The edges that lead against the direction of the flow. */
    cycle_state *states;          /* There is one for each cycle. */
    size_t offer_count;
    sr_indexes to_visit; /* The stack of cycles that the current search has yet to visit. */
    sr_votes found;      /* The votes that the current search has found. */
};

sr_flow *sr_flow_create(sr_arena *arena, const sr_evaluation *evaluation, sr_flow_direction direction,
                        sr_ranking ranking) {
    const sr_link_graph *graph = &evaluation->view->graph;
    sr_flow *flow = SR_NEW(arena, sr_flow);
    *flow = (sr_flow){.arena = arena,
                      .evaluation = evaluation,
                      .direction = direction,
                      .ranking = ranking,
                      .cycles = &graph->cycles,
                      .to_sources = direction == SR_FLOW_UP ? &graph->down : &graph->up,
                      .states = SR_NEW_ARRAY(arena, cycle_state, graph->cycles.count)};
    return flow;
}

static cycle_state *state_of_target(const sr_flow *flow, uint32_t target) {
    return &flow->states[flow->cycles->of[sr_vertex_built(target)]];
}

void sr_flow_offer(sr_flow *flow, uint32_t target, sr_vote vote) {
    cycle_state *state = state_of_target(flow, target);
    SR_PUSH(flow->arena, state->votes, vote);
    flow->offer_count++;
}

sr_votes sr_flow_arrivals(const sr_flow *flow, uint32_t target) {
    return state_of_target(flow, target)->votes;
}

/* Pushes the cycle's sources on the stack, so that the first of them is popped first. */
static void push_sources(sr_flow *flow, uint32_t cycle) {
    sr_indexes vertices = sr_digraph_neighbours(&flow->cycles->members, cycle);
    for (size_t member = vertices.count; member-- > 0;) {
        sr_indexes neighbours = sr_digraph_neighbours(flow->to_sources, vertices.items[member]);
        for (size_t i = neighbours.count; i-- > 0;) {
            uint32_t source = flow->cycles->of[neighbours.items[i]];
            if (source != cycle) {
                SR_PUSH(flow->arena, flow->to_visit, source);
            }
        }
    }
}

/* Whether all the cycles on the stack are complete, with lists that are cheap to copy. A list counts as short
   up to a few times what an average cycle was offered, since that much memory is in use already. */
static bool sources_are_short(const sr_flow *flow) {
    size_t longest = SHORT_LIST + 4 * flow->offer_count / flow->cycles->count;
    SR_EACH(cycle, flow->to_visit) {
        const cycle_state *source = &flow->states[*cycle];
        if (!source->is_complete || source->votes.count > longest) {
            return false;
        }
    }
    return true;
}

/* Whether sr_flow_arrivals may be called for a target of this cycle. */
static bool may_be_asked(const sr_flow *flow, uint32_t cycle) {
    if (flow->direction == SR_FLOW_DOWN) {
        return true;
    }
    sr_indexes vertices = sr_digraph_neighbours(&flow->cycles->members, cycle);
    for (size_t i = 0; i < vertices.count; i++) {
        if (sr_evaluation_link(flow->evaluation, sr_vertex_target(vertices.items[i]))) {
            return true;
        }
    }
    return false;
}

/* Whether two lists have the same settings at the same ranks, as those of neighbours mostly do. */
static bool are_alike(sr_votes left, sr_votes right) {
    if (left.count != right.count) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        if (left.items[i].setting != right.items[i].setting || left.items[i].rule != right.items[i].rule ||
            left.items[i].strength != right.items[i].strength) {
            return false;
        }
    }
    return true;
}

/* Completes a cycle whose sources are on the stack, by a depth-first search from them. */
static void complete(sr_flow *flow, uint32_t cycle) {
    cycle_state *own = &flow->states[cycle];
    sr_votes last_added = own->votes;
    flow->found.count = 0;
    sr_votes_append(flow->arena, &flow->found, last_added);
    while (flow->to_visit.count > 0) {
        uint32_t next = flow->to_visit.items[--flow->to_visit.count];
        cycle_state *source = &flow->states[next];
        if (source->visited_by == cycle + 1) {
            continue;
        }
        source->visited_by = cycle + 1;
        if (!are_alike(source->votes, last_added)) {
            last_added = source->votes;
            sr_votes_append(flow->arena, &flow->found, last_added);
        }
        if (!source->is_complete) {
            push_sources(flow, next);
        }
    }
    sr_votes_sort(&flow->found, flow->ranking);
    own->votes = sr_votes_copy(flow->arena, flow->found);
    own->is_complete = true;
}

void sr_flow_spread(sr_flow *flow) {
    if (flow->offer_count == 0) {
        return;
    }
    for (uint32_t i = 0; i < flow->cycles->count; i++) {
        /* What is linked has a lower number than what links it, and sources must be visited first. */
        uint32_t cycle = i;
        if (flow->direction == SR_FLOW_DOWN) {
            cycle = flow->cycles->count - 1 - i;
        }
        flow->to_visit.count = 0;
        push_sources(flow, cycle);
        if (sources_are_short(flow) || may_be_asked(flow, cycle)) {
            complete(flow, cycle);
        }
    }
}
