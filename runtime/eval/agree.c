/* The last check: whatever the rules and `adapt` chose, a link must be able to serve the code under it. */
#include "runtime/eval/phases.h"

static void report(sr_evaluation *evaluation, const sr_step_state *link, const sr_vote *own,
                   const sr_vote *lower, sr_severity severity, const char *outcome) {
    sr_arena *arena = evaluation->arena;
    sr_contest contest = {evaluation, link->target};
    const char *lacking = sr_text_format(arena, "no %s", lower->argument->option->name);
    sr_conflict_report(
        &contest, own ? own : lower, severity,
        sr_text_format(arena, "%s over %s", own ? own->argument->text : lacking, lower->argument->text),
        "the link of '%s' does not agree with '%s', so %s:\nthe link has %s\n'%s' has %s from %s\ngive both "
        "the same value",
        sr_evaluation_target(evaluation, link->target)->name,
        sr_evaluation_target(evaluation, lower->via)->name, outcome,
        own ? sr_conflict_describe(&contest, own) : lacking,
        sr_evaluation_target(evaluation, lower->via)->name, lower->argument->text,
        sr_rule_describe(arena, lower->rule));
}

static void compare(sr_evaluation *evaluation, const sr_step_state *link, const sr_vote *lower) {
    const sr_option *option = lower->argument->option;
    const sr_vote *own = sr_votes_for(link->adapted, option);
    own = own && own->argument->form != SR_FORM_DROP ? own : NULL;
    if (own && sr_text_equal(own->argument->text, lower->argument->text)) {
        return;
    }
    if (own && sr_argument_agrees(own->argument, lower->argument)) {
        report(evaluation, link, own, lower, SR_WARNING, "it works only where that variant is the default");
    } else if (own && (option->binds_shared || sr_argument_is_need(own->argument))) {
        report(evaluation, link, own, lower, SR_ERROR, "it would fail to link or abort");
    } else {
        report(evaluation, link, own, lower, SR_WARNING, "it may fail to link or abort");
    }
}

/* Whether the step's value of the option binds the links above it. */
static bool binds(const sr_evaluation *evaluation, const sr_step_state *step, const sr_option *option,
                  uint32_t fact) {
    if (step->is_link) {
        return option->binds_shared &&
               sr_evaluation_target(evaluation, step->target)->type == SR_SHARED_LIBRARY;
    }
    return fact < evaluation->world->program->facts.count && sr_facts_hold(evaluation, fact, step->target);
}

static void check_option(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    uint32_t fact = sr_program_fact(evaluation->world->program, option->flows_for ? option->flows_for : "");
    sr_flow flow = sr_flow_begin(&scratch, evaluation, SR_KEEP_ALL_RANKS);
    SR_EACH(step, evaluation->steps) {
        const sr_vote *vote = sr_votes_for(step->adapted, option);
        if (vote && sr_argument_is_need(vote->argument) && binds(evaluation, step, option, fact)) {
            sr_vote binding = *vote;
            binding.via = step->target;
            sr_flow_offer(&flow, step->target, binding);
        }
    }
    sr_flow_spread(&flow, true);
    SR_EACH(target, evaluation->world->built) {
        const sr_step_state *link = sr_evaluation_link(evaluation, *target);
        sr_votes below = link ? sr_flow_at(&flow, *target) : (sr_votes){0};
        SR_EACH(lower, below) {
            compare(evaluation, link, lower);
        }
    }
    sr_arena_free(&scratch);
}

/* Only `adapt` can part a link from its code here, as the switch has flowed up. */
static void check_switch(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    const bool *changed = sr_flow_changed_code(&scratch, evaluation, option, true);
    SR_EACH(target, evaluation->world->built) {
        const sr_step_state *link = changed[*target] ? sr_evaluation_link(evaluation, *target) : NULL;
        if (link && !sr_votes_turn_on(link->adapted, option)) {
            sr_conflict_report(&(sr_contest){evaluation, *target}, sr_votes_for(link->adapted, option),
                               SR_ERROR,
                               sr_text_format(evaluation->arena, "no %s over %s", option->name, option->name),
                               "'%s' holds code that is compiled with %s, but after 'adapt' its link has "
                               "that off; adapt both alike",
                               sr_evaluation_target(evaluation, *target)->name, option->name);
        }
    }
    sr_arena_free(&scratch);
}

void sr_agree_check(sr_evaluation *evaluation) {
    /* After a conflict the values are arbitrary, and so would the disagreements be. */
    if (evaluation->conflicts > 0) {
        return;
    }
    const bool *voted = sr_evaluation_voted_options(evaluation->arena, evaluation, true);
    SR_EACH(option, evaluation->world->program->options) {
        if (!voted[(*option)->index]) {
            continue;
        }
        if ((*option)->flows_for || (*option)->binds_shared) {
            check_option(evaluation, *option);
        } else if ((*option)->changes_code) {
            check_switch(evaluation, *option);
        }
    }
}
