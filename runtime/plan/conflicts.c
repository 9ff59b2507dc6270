#include "runtime/plan/conflicts.h"

/* Each link path costs a search of the whole graph, so only the first messages of an evaluation show one. */
enum { MOST_MESSAGES_WITH_PATHS = 100 };

/* The context of an sr_conflict_handler. */
typedef struct {
    sr_evaluation *evaluation;
    uint32_t target; /* The target whose votes are being settled. */
} settling;

/* Returns " (app -> core)" for the link path between two targets, or "" if none is shown. */
static const char *describe_path(sr_evaluation *evaluation, uint32_t from, uint32_t to) {
    if (evaluation->diagnostics.list.count >= MOST_MESSAGES_WITH_PATHS) {
        return "";
    }
    const char *path = sr_link_graph_describe_path(evaluation->arena, &evaluation->view->graph, from, to);
    if (!path) {
        return "";
    }
    return sr_text_format(evaluation->arena, " (%s)", path);
}

const char *sr_conflicts_describe_vote(sr_evaluation *evaluation, uint32_t target, const sr_vote *vote) {
    sr_arena *arena = evaluation->arena;
    const char *text =
        sr_text_format(arena, "%s from %s", vote->setting->text, sr_rule_describe(arena, vote->rule));
    const sr_step_state *step = &evaluation->steps.items[vote->origin];
    if (step->is_split) {
        text = sr_text_format(arena, "%s at %s", text, step->in_model->sources.items[0]);
    }
    uint32_t origin = step->target;
    if (origin == target) {
        return text;
    }
    return sr_text_format(arena, "%s for '%s'%s", text, sr_evaluation_target_name(evaluation, origin),
                          describe_path(evaluation, target, origin));
}

void sr_conflicts_report(sr_evaluation *evaluation, sr_conflict conflict, const char *format, ...) {
    sr_arena *arena = evaluation->arena;
    if (conflict.severity == SR_ERROR) {
        evaluation->has_conflicts = true;
    }
    const char *identity = sr_text_format(arena, "%u %s", conflict.target, conflict.summary);
    if (!sr_map_mark(arena, &evaluation->reported_conflicts, identity)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    sr_diagnostic diagnostic = {.severity = conflict.severity,
                                .message = sr_text_vformat(arena, format, arguments),
                                .target = sr_evaluation_target_name(evaluation, conflict.target),
                                .summary = conflict.summary};
    va_end(arguments);
    if (conflict.blamed) {
        diagnostic.rule = conflict.blamed->rule->name;
    }
    sr_diagnostics_add(&evaluation->diagnostics, diagnostic);
}

static sr_conflict conflict_between(const settling *state, const sr_vote *kept, const sr_vote *rival) {
    return (sr_conflict){.target = state->target,
                         .severity = SR_ERROR,
                         .blamed = rival,
                         .summary = sr_text_format(state->evaluation->arena, "conflict between %s and %s",
                                                   kept->setting->text, rival->setting->text)};
}

static void report_rules(void *context, const sr_vote *kept, const sr_vote *rival) {
    const settling *state = context;
    sr_evaluation *evaluation = state->evaluation;
    sr_conflicts_report(
        evaluation, conflict_between(state, kept, rival),
        "rules of equal rank conflict for '%s':\n%s\n%s\n"
        "make one 'weak' or 'force', narrow a condition, or decide in a higher layer such as -e",
        sr_evaluation_target_name(evaluation, state->target),
        sr_conflicts_describe_vote(evaluation, state->target, kept),
        sr_conflicts_describe_vote(evaluation, state->target, rival));
}

void sr_conflicts_settle_rules(sr_evaluation *evaluation, uint32_t target, sr_votes *votes) {
    sr_votes_settle(votes, report_rules, &(settling){evaluation, target});
}

/* Returns "'app' needs --x from RULE (app -> core)" for a vote that a program passed down. */
static const char *describe_need_of_program(const settling *state, const sr_vote *vote) {
    sr_evaluation *evaluation = state->evaluation;
    return sr_text_format(evaluation->arena, "'%s' needs %s from %s%s",
                          sr_evaluation_target_name(evaluation, vote->passed_on_by), vote->setting->text,
                          sr_rule_describe(evaluation->arena, vote->rule),
                          describe_path(evaluation, vote->passed_on_by, state->target));
}

static void report_programs(void *context, const sr_vote *kept, const sr_vote *rival) {
    const settling *state = context;
    sr_conflicts_report(state->evaluation, conflict_between(state, kept, rival),
                        "programs conflict about '%s', which is compiled once for both:\n%s\n%s\n"
                        "give both the same value, or choose one with --target",
                        sr_evaluation_target_name(state->evaluation, state->target),
                        describe_need_of_program(state, kept), describe_need_of_program(state, rival));
}

void sr_conflicts_settle_programs(sr_evaluation *evaluation, uint32_t target, sr_votes *votes) {
    sr_votes_settle(votes, report_programs, &(settling){evaluation, target});
}
