/* The last check: whatever the rules and `adapt` chose, a link must be able to serve the code under it.

   Some steps "bind" the links over them to their value of an option: a compile of a target that a
   `flows_down` option flows to, and the link of a shared library for a `binds_shared` option. Those values
   are carried up the link graph, and each link is compared with the ones that arrive. */
#include "runtime/plan/conflicts.h"
#include "runtime/plan/flow.h"
#include "runtime/plan/phases.h"

/* Reports that the target's link has `own`, which may be NULL, over a target that binds it to `lower`. */
static void report_mismatch(sr_evaluation *evaluation, uint32_t target, const sr_vote *own,
                            const sr_vote *lower, sr_severity severity, const char *outcome) {
    sr_arena *arena = evaluation->arena;
    sr_conflict conflict = {.target = target, .severity = severity, .blamed = lower};
    const char *own_text = sr_text_format(arena, "no %s", lower->setting->key->name);
    const char *own_in_full = own_text;
    if (own) {
        conflict.blamed = own;
        own_text = own->setting->text;
        own_in_full = sr_conflicts_describe_vote(evaluation, target, own);
    }
    conflict.summary = sr_text_format(arena, "%s over %s", own_text, lower->setting->text);
    const char *lower_name = sr_evaluation_target_name(evaluation, lower->passed_on_by);
    sr_conflicts_report(evaluation, conflict,
                        "the link of '%s' does not agree with '%s', so %s:\n"
                        "the link has %s\n"
                        "'%s' has %s from %s\n"
                        "give both the same value",
                        sr_evaluation_target_name(evaluation, target), lower_name, outcome, own_in_full,
                        lower_name, lower->setting->text, sr_rule_describe(arena, lower->rule));
}

/* Compares a link with one value that binds it. A mismatch is an error only where it is certain to fail. */
static void compare_link(sr_evaluation *evaluation, const sr_step_state *link, const sr_option *option,
                         const sr_vote *lower) {
    const sr_vote *own = sr_votes_for_key(link->adapted, &option->key);
    if (own && own->setting->form == SR_FORM_DROP) {
        own = NULL;
    }
    if (own && sr_vote_same_setting(own, lower)) {
        return;
    }
    if (own && sr_setting_agrees(own->setting, lower->setting)) {
        report_mismatch(evaluation, link->target, own, lower, SR_WARNING,
                        "it works only where that variant is the default");
    } else if (own && (option->binds_shared || sr_setting_is_need(own->setting))) {
        report_mismatch(evaluation, link->target, own, lower, SR_ERROR, "it would fail to link or abort");
    } else {
        report_mismatch(evaluation, link->target, own, lower, SR_WARNING, "it may fail to link or abort");
    }
}

/* Whether the step's value of the option binds the links over it. */
static bool binds_links(const sr_evaluation *evaluation, const sr_step_state *step, const sr_option *option) {
    if (step->is_link) {
        return option->binds_shared &&
               sr_evaluation_target(evaluation, step->target)->type == SR_SHARED_LIBRARY;
    }
    uint32_t fact = option->flow_fact;
    return fact < evaluation->view->program->facts.count &&
           sr_facts_hold(&evaluation->facts, fact, step->target);
}

static void check_binding_option(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    sr_flow *flow = sr_flow_create(&scratch, evaluation, SR_FLOW_UP, SR_KEEP_ALL_RANKS);
    SR_EACH(step, evaluation->steps) {
        const sr_vote *vote = sr_votes_for_key(step->adapted, &option->key);
        if (vote && sr_setting_is_need(vote->setting) && binds_links(evaluation, step, option)) {
            sr_vote binding = *vote;
            binding.passed_on_by = step->target;
            sr_flow_offer(flow, step->target, binding);
        }
    }
    sr_flow_spread(flow);
    SR_EACH(target, evaluation->view->built) {
        const sr_step_state *link = sr_evaluation_link(evaluation, *target);
        if (!link) {
            continue;
        }
        sr_votes bindings = sr_flow_arrivals(flow, *target);
        SR_EACH(lower, bindings) {
            compare_link(evaluation, link, option, lower);
        }
    }
    sr_arena_free(&scratch);
}

/* Reports the links that have a `changes_code` switch off over code that is compiled with it on. The flow up
   has turned it on at all of them, so only an `adapt` rule can have done this. */
static void check_code_changing_switch(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    const char *name = option->key.name;
    const bool *needs_switch =
        sr_evaluation_mark_compiled_with(&scratch, evaluation, option, SR_ADAPTED_VOTES);
    SR_EACH(target, evaluation->view->built) {
        const sr_step_state *link = sr_evaluation_link(evaluation, *target);
        if (!link || !needs_switch[*target] || sr_votes_turn_on(link->adapted, option)) {
            continue;
        }
        sr_conflict conflict = {.target = *target,
                                .severity = SR_ERROR,
                                .blamed = sr_votes_for_key(link->adapted, &option->key),
                                .summary = sr_text_format(evaluation->arena, "no %s over %s", name, name)};
        sr_conflicts_report(
            evaluation, conflict,
            "'%s' holds code that is compiled with %s, but after 'adapt' its link has that off; "
            "adapt both alike",
            sr_evaluation_target_name(evaluation, *target), name);
    }
    sr_arena_free(&scratch);
}

void sr_phase_check_links(sr_evaluation *evaluation) {
    /* After a conflict the winners are arbitrary, and so would the mismatches be. */
    if (evaluation->has_conflicts) {
        return;
    }
    sr_option_list options = sr_evaluation_voted_options(evaluation->arena, evaluation, SR_ADAPTED_VOTES);
    SR_EACH(option, options) {
        if ((*option)->flow_facts.count > 0 || (*option)->binds_shared) {
            check_binding_option(evaluation, *option);
        } else if ((*option)->changes_code) {
            check_code_changing_switch(evaluation, *option);
        }
    }
}
