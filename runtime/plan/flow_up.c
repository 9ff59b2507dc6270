/* Needs flow up: a link must provide for all the code that it holds.

   If `core` is compiled with --cuda and `app` links it, that vote competes at the link of `app` with its own
   rank. Votes that ask for nothing, such as --nocuda or `drop`, stay where they are. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/flow.h"
#include "runtime/plan/phases.h"

/* Code that is compiled with a `changes_code` switch does not link without it. So at a link over such code,
   votes against the switch are removed, whatever their rank. */
static void remove_votes_against(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    const bool *needs_switch =
        sr_evaluation_mark_compiled_with(&scratch, evaluation, option, SR_CHOSEN_VOTES);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && needs_switch[step->target]) {
            sr_votes_keep_only_on(&step->chosen, &option->key);
        }
    }
    sr_arena_free(&scratch);
}

static void offer_needs(sr_flow *flow, const sr_step_state *step) {
    SR_EACH(vote, step->chosen) {
        if (sr_setting_is_need(vote->setting)) {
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

void sr_phase_flow_up(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    sr_option_list options = sr_evaluation_voted_options(&scratch, evaluation, SR_CHOSEN_VOTES);
    SR_EACH(option, options) {
        if ((*option)->changes_code) {
            remove_votes_against(evaluation, *option);
        }
    }
    sr_flow *flow = sr_flow_create(&scratch, evaluation, SR_FLOW_UP, SR_KEEP_HIGHEST_RANK);
    SR_EACH(step, evaluation->steps) {
        if (sr_evaluation_measures(evaluation, step->target)) {
            offer_needs(flow, step);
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
