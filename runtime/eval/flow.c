/* Carrying votes along the link graph, and its first use: needs flow up to the links.

   The cycles of the graph are visited in order, and each is "completed": it gets a list of its own votes and
   those of the cycles that they come from. That is linear while the lists are short. But if each library of a
   chain `app -> t3 -> t2 -> t1` has a value of its own, the lists {1}, {1 2}, {1 2 3} add up to a square, and
   only that of `app` is ever read. So where the lists get long, a cycle that nobody reads keeps only its own
   votes, and a cycle that is read collects them by a search that stops at completed cycles. */
#include "runtime/eval/phases.h"

/* A list of this length is always short enough to be copied from one cycle to the next. */
enum { SHORT_LIST = 32 };

struct sr_flow_cycle {
    sr_votes votes;      /* Those offered here, or all that arrive here once it is complete. */
    bool complete;       /* Whether `votes` holds all that arrive. */
    uint32_t visited_by; /* One more than the last cycle whose search came here. */
};

/* The state of one sr_flow_spread. */
typedef struct {
    sr_flow *flow;
    const sr_partition *cycles;
    const sr_digraph *sources; /* The edges from a vertex to those that its votes come from. */
    sr_indexes stack;          /* The cycles that the current search has yet to visit. */
    sr_votes found;            /* The votes that it has found. */
} spreading;

sr_flow sr_flow_begin(sr_arena *arena, const sr_evaluation *evaluation, sr_ranking ranking) {
    return (sr_flow){arena, evaluation, ranking,
                     SR_NEW_ARRAY(arena, struct sr_flow_cycle, evaluation->world->graph.cycles.count), 0};
}

static sr_votes *votes_of(const sr_flow *flow, uint32_t target) {
    return &flow->cycles[flow->evaluation->world->graph.cycles.of[sr_vertex_built(target)]].votes;
}

void sr_flow_offer(sr_flow *flow, uint32_t target, sr_vote vote) {
    SR_PUSH(flow->arena, *votes_of(flow, target), vote);
    flow->offer_count++;
}

sr_votes sr_flow_at(const sr_flow *flow, uint32_t target) {
    return *votes_of(flow, target);
}

/* Pushes the other cycles that this one's votes come from, so that the first of them is popped first. */
static void push_sources(spreading *state, uint32_t cycle) {
    sr_indexes vertices = sr_digraph_neighbours(&state->cycles->members, cycle);
    for (size_t member = vertices.count; member-- > 0;) {
        sr_indexes sources = sr_digraph_neighbours(state->sources, vertices.items[member]);
        for (size_t i = sources.count; i-- > 0;) {
            uint32_t source = state->cycles->of[sources.items[i]];
            if (source != cycle) {
                SR_PUSH(state->flow->arena, state->stack, source);
            }
        }
    }
}

/* Whether all the cycles on the stack are complete, with lists that are cheap to copy. A list counts as short
   up to a few times what an average cycle was offered, since that much memory is in use already. */
static bool sources_are_short(const spreading *state) {
    size_t longest = SHORT_LIST + 4 * state->flow->offer_count / state->cycles->count;
    SR_EACH(index, state->stack) {
        const struct sr_flow_cycle *source = &state->flow->cycles[*index];
        if (!source->complete || source->votes.count > longest) {
            return false;
        }
    }
    return true;
}

static bool has_link(const spreading *state, uint32_t cycle) {
    sr_indexes vertices = sr_digraph_neighbours(&state->cycles->members, cycle);
    for (size_t i = 0; i < vertices.count; i++) {
        if (sr_evaluation_link(state->flow->evaluation, sr_vertex_target(vertices.items[i]))) {
            return true;
        }
    }
    return false;
}

/* Whether the two lists have the same arguments from the same rules, as those of neighbours mostly do. */
static bool are_alike(sr_votes left, sr_votes right) {
    if (left.count != right.count) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        if (left.items[i].argument != right.items[i].argument || left.items[i].rule != right.items[i].rule ||
            left.items[i].strength != right.items[i].strength) {
            return false;
        }
    }
    return true;
}

/* Completes a cycle whose sources are on the stack. Of equal votes, the first in depth-first order stays. */
static void complete(spreading *state, uint32_t cycle) {
    sr_flow *flow = state->flow;
    state->found.count = 0;
    sr_votes last_added = flow->cycles[cycle].votes;
    sr_votes_append(flow->arena, &state->found, last_added);
    while (state->stack.count > 0) {
        uint32_t index = state->stack.items[--state->stack.count];
        struct sr_flow_cycle *source = &flow->cycles[index];
        if (source->visited_by == cycle + 1) {
            continue;
        }
        source->visited_by = cycle + 1;
        if (!are_alike(source->votes, last_added)) {
            last_added = source->votes;
            sr_votes_append(flow->arena, &state->found, last_added);
        }
        if (!source->complete) {
            push_sources(state, index);
        }
    }
    sr_votes_sort(&state->found, flow->ranking);
    flow->cycles[cycle].votes = sr_votes_copy(flow->arena, state->found);
    flow->cycles[cycle].complete = true;
}

void sr_flow_spread(sr_flow *flow, bool upward) {
    const sr_graph *graph = &flow->evaluation->world->graph;
    spreading state = {.flow = flow, .cycles = &graph->cycles, .sources = upward ? &graph->down : &graph->up};
    for (uint32_t i = 0; flow->offer_count > 0 && i < graph->cycles.count; i++) {
        uint32_t cycle = upward ? i : graph->cycles.count - 1 - i;
        state.stack.count = 0;
        push_sources(&state, cycle);
        if (!upward || sources_are_short(&state) || has_link(&state, cycle)) {
            complete(&state, cycle);
        }
    }
}

const bool *sr_flow_changed_code(sr_arena *arena, const sr_evaluation *evaluation, const sr_option *option,
                                 bool adapted) {
    sr_indexes seeds = {0};
    SR_EACH(step, evaluation->steps) {
        if (step->active && !step->is_link &&
            sr_votes_turn_on(adapted ? step->adapted : step->chosen, option)) {
            SR_PUSH(arena, seeds, sr_vertex_built(step->target));
        }
    }
    return sr_graph_mark(arena, &evaluation->world->graph.up, seeds, NULL);
}

/* A link cannot refuse a switch that its code was compiled with. */
static void withdraw_refusals(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    const bool *changed = sr_flow_changed_code(&scratch, evaluation, option, false);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && changed[step->target]) {
            sr_votes_remove_refusals(&step->chosen, option);
        }
    }
    sr_arena_free(&scratch);
}

static void settle_link(sr_evaluation *evaluation, sr_step_state *link, const sr_flow *flow) {
    sr_arena scratch = {0};
    sr_votes votes = sr_votes_copy(&scratch, link->chosen);
    sr_votes_append(&scratch, &votes, sr_flow_at(flow, link->target));
    sr_votes_sort(&votes, SR_KEEP_HIGHEST_RANK);
    sr_votes_settle(&votes, sr_conflict_of_rules, &(sr_contest){evaluation, link->target});
    link->chosen = sr_votes_copy(evaluation->arena, votes);
    sr_arena_free(&scratch);
}

void sr_flow_up(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    const bool *voted = sr_evaluation_voted_options(&scratch, evaluation, false);
    SR_EACH(option, evaluation->world->program->options) {
        if ((*option)->changes_code && voted[(*option)->index]) {
            withdraw_refusals(evaluation, *option);
        }
    }
    sr_flow flow = sr_flow_begin(&scratch, evaluation, SR_KEEP_HIGHEST_RANK);
    SR_EACH(step, evaluation->steps) {
        for (size_t i = 0; evaluation->instrumented[step->target] && i < step->chosen.count; i++) {
            sr_vote need = step->chosen.items[i];
            need.route = SR_ROUTE_UP;
            if (sr_argument_is_need(need.argument)) {
                sr_flow_offer(&flow, step->target, need);
            }
        }
    }
    sr_flow_spread(&flow, true);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && step->active) {
            settle_link(evaluation, step, &flow);
        }
    }
    sr_arena_free(&scratch);
}
