#include "runtime/plan/needs.h"

#include "runtime/plan/conflicts.h"
#include "runtime/plan/flow.h"

static void offer_needs(sr_flow *flow, const sr_step_state *step, bool (*flows)(const sr_key *key)) {
    SR_EACH(vote, step->chosen) {
        if (flows(vote->setting->key) && sr_setting_is_need(vote->setting)) {
            sr_vote need = *vote;
            need.route = SR_ROUTE_UP;
            sr_flow_offer(flow, step->target, need);
        }
    }
}

/* Lets the needs compete with the link's own votes, which are kept where both are for the same setting. */
static void settle_link(sr_evaluation *evaluation, sr_step_state *link, sr_votes needs) {
    sr_arena scratch = {0};
    sr_votes votes = sr_votes_copy(&scratch, link->chosen);
    sr_votes_append(&scratch, &votes, needs);
    sr_votes_sort(&votes, SR_KEEP_HIGHEST_RANK);
    sr_conflicts_settle_rules(evaluation, link->target, &votes);
    link->chosen = sr_votes_copy(evaluation->arena, votes);
    sr_arena_free(&scratch);
}

void sr_needs_carry_up(sr_evaluation *evaluation, bool (*flows)(const sr_key *key)) {
    sr_arena scratch = {0};
    sr_flow *flow = sr_flow_create(&scratch, evaluation, SR_FLOW_UP, SR_KEEP_HIGHEST_RANK);
    SR_EACH(step, evaluation->steps) {
        if (sr_evaluation_measures(evaluation, step->target)) {
            offer_needs(flow, step, flows);
        }
    }
    sr_flow_spread(flow);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && step->is_instrumented) {
            settle_link(evaluation, step, sr_flow_arrivals(flow, step->target));
        }
    }
    sr_arena_free(&scratch);
}
