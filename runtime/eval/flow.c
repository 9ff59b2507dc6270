/* Carrying votes along the link graph, and its first use: needs flow up to the links. */
#include "runtime/eval/phases.h"

sr_flow sr_flow_begin(sr_arena *arena, const sr_evaluation *evaluation,
                      void (*add)(sr_arena *, sr_votes *, sr_vote)) {
    return (sr_flow){arena, evaluation, add,
                     SR_NEW_ARRAY(arena, sr_votes, evaluation->world->graph.cycles.count)};
}

static sr_votes *votes_of(const sr_flow *flow, uint32_t vertex) {
    return &flow->votes[flow->evaluation->world->graph.cycles.of[vertex]];
}

void sr_flow_offer(sr_flow *flow, uint32_t target, sr_vote vote) {
    flow->add(flow->arena, votes_of(flow, sr_vertex_built(target)), vote);
}

sr_votes sr_flow_at(const sr_flow *flow, uint32_t target) {
    return *votes_of(flow, sr_vertex_built(target));
}

static void pull(sr_flow *flow, const sr_digraph *edges, uint32_t vertex) {
    sr_votes *own = votes_of(flow, vertex);
    sr_indexes sources = sr_digraph_neighbours(edges, vertex);
    SR_EACH(source, sources) {
        const sr_votes *theirs = votes_of(flow, *source);
        for (size_t i = 0; theirs != own && i < theirs->count; i++) {
            flow->add(flow->arena, own, theirs->items[i]);
        }
    }
}

void sr_flow_spread(sr_flow *flow, bool upward) {
    const sr_graph *graph = &flow->evaluation->world->graph;
    for (uint32_t i = 0; i < graph->cycles.count; i++) {
        sr_indexes vertices =
            sr_digraph_neighbours(&graph->cycles.members, upward ? i : graph->cycles.count - 1 - i);
        SR_EACH(vertex, vertices) {
            pull(flow, upward ? &graph->down : &graph->up, *vertex);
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
static void withdraw_refusals(sr_arena *arena, sr_evaluation *evaluation, const sr_option *option) {
    const bool *changed = sr_flow_changed_code(arena, evaluation, option, false);
    SR_EACH(step, evaluation->steps) {
        size_t kept = 0;
        SR_EACH(vote, step->chosen) {
            if (!step->is_link || !changed[step->target] || vote->argument->option != option ||
                vote->argument->form == SR_FORM_ON) {
                step->chosen.items[kept++] = *vote;
            }
        }
        step->chosen.count = kept;
    }
}

static void settle_link(sr_evaluation *evaluation, sr_step_state *link, const sr_flow *flow) {
    sr_votes needs = sr_flow_at(flow, link->target);
    sr_votes votes = sr_votes_copy(flow->arena, link->chosen);
    SR_EACH(need, needs) {
        sr_votes_cast(flow->arena, &votes, *need);
    }
    sr_votes_settle(&votes, sr_conflict_of_rules, &(sr_contest){evaluation, link->target});
    link->chosen = sr_votes_copy(evaluation->arena, votes);
}

void sr_flow_up(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    SR_EACH(option, evaluation->world->program->options) {
        if ((*option)->changes_code) {
            withdraw_refusals(&scratch, evaluation, *option);
        }
    }
    sr_flow flow = sr_flow_begin(&scratch, evaluation, sr_votes_cast);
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
