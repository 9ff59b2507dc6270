/* The words for votes that cannot stand together. */
#include "runtime/eval/phases.h"

/* A path costs a search of the whole graph, and nobody reads more of them than this. */
enum { MOST_PATHS = 100 };

static const char *name_of(const sr_contest *contest, uint32_t target) {
    return sr_evaluation_target(contest->evaluation, target)->name;
}

static const char *path(const sr_contest *contest, uint32_t from, uint32_t to) {
    sr_evaluation *evaluation = contest->evaluation;
    const char *found = evaluation->diagnostics.list.count < MOST_PATHS
                            ? sr_graph_path(evaluation->arena, &evaluation->world->graph, from, to)
                            : NULL;
    return found ? sr_text_format(evaluation->arena, " (%s)", found) : "";
}

const char *sr_conflict_describe(const sr_contest *contest, const sr_vote *vote) {
    sr_arena *arena = contest->evaluation->arena;
    uint32_t origin = contest->evaluation->steps.items[vote->origin].target;
    const char *text =
        sr_text_format(arena, "%s from %s", vote->argument->text, sr_rule_describe(arena, vote->rule));
    return origin == contest->target ? text
                                     : sr_text_format(arena, "%s for '%s'%s", text, name_of(contest, origin),
                                                      path(contest, contest->target, origin));
}

void sr_conflict_report(const sr_contest *contest, const sr_vote *blamed, sr_severity severity,
                        const char *gist, const char *format, ...) {
    sr_evaluation *evaluation = contest->evaluation;
    const char *target = name_of(contest, contest->target);
    evaluation->conflicts += severity == SR_ERROR;
    if (!sr_map_mark(evaluation->arena, &evaluation->texts,
                     sr_text_format(evaluation->arena, "\n%s\n%s", target, gist))) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = sr_text_vformat(evaluation->arena, format, arguments);
    va_end(arguments);
    sr_diagnostics_add(&evaluation->diagnostics, (sr_diagnostic){.severity = severity,
                                                                 .message = message,
                                                                 .target = target,
                                                                 .rule = blamed ? blamed->rule->name : NULL,
                                                                 .gist = gist});
}

static const char *gist_of(const sr_contest *contest, const sr_vote *kept, const sr_vote *rival) {
    return sr_text_format(contest->evaluation->arena, "conflict between %s and %s", kept->argument->text,
                          rival->argument->text);
}

void sr_conflict_of_rules(void *context, const sr_vote *kept, const sr_vote *rival) {
    const sr_contest *contest = context;
    sr_conflict_report(contest, rival, SR_ERROR, gist_of(contest, kept, rival),
                       "rules of equal rank conflict for '%s':\n%s\n%s\nmake one 'weak' or 'force', narrow a "
                       "condition, or decide in a higher layer such as -e",
                       name_of(contest, contest->target), sr_conflict_describe(contest, kept),
                       sr_conflict_describe(contest, rival));
}

static const char *describe_wish(const sr_contest *contest, const sr_vote *vote) {
    sr_arena *arena = contest->evaluation->arena;
    return sr_text_format(arena, "'%s' needs %s from %s%s", name_of(contest, vote->via), vote->argument->text,
                          sr_rule_describe(arena, vote->rule), path(contest, vote->via, contest->target));
}

void sr_conflict_of_programs(void *context, const sr_vote *kept, const sr_vote *rival) {
    const sr_contest *contest = context;
    sr_conflict_report(contest, rival, SR_ERROR, gist_of(contest, kept, rival),
                       "programs conflict about '%s', which is compiled once for both:\n%s\n%s\ngive both "
                       "the same value, or choose one with --target",
                       name_of(contest, contest->target), describe_wish(contest, kept),
                       describe_wish(contest, rival));
}
