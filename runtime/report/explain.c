/* `explain`: the arguments of each step of a target, and then a paragraph for each winning vote. */
#include "runtime/report/explain.h"

#include "runtime/report/reasons.h"
#include "runtime/report/step_lines.h"

/* Further votes that lost to one winner are only counted. */
enum { MOST_LOSERS = 5 };

/* Whether the vote was given after the step's `chosen` ones were settled, and so can only be in `adapted`. */
static bool is_late(const sr_vote *vote) {
    return vote->rule->phase != SR_PHASE_CHOOSE && vote->setting->key->kind != SR_KEY_ENVIRONMENT;
}

/* Every vote that the rules give at a step, in the order of the rules. */
typedef struct {
    sr_votes early, late;
} given_votes;

static given_votes collect_votes(sr_explainer *explainer, const sr_step_state *step) {
    sr_votes votes = {0};
    SR_EACH(rule, explainer->program->rules) {
        sr_explainer_collect_votes(explainer, step, rule, &votes);
    }
    given_votes given = {0};
    SR_EACH(vote, votes) {
        if (is_late(vote)) {
            SR_PUSH(explainer->arena, given.late, *vote);
        } else {
            SR_PUSH(explainer->arena, given.early, *vote);
        }
    }
    return given;
}

/* Returns a map from each key's name to the sr_votes, of those `given`, that are not among the `winners`. */
static sr_map find_losers(sr_arena *arena, sr_votes given, sr_votes winners) {
    sr_map losers = {0};
    SR_EACH(vote, given) {
        const sr_vote *winner = sr_votes_satisfying(winners, vote->setting);
        if (!winner || !sr_vote_same_setting(winner, vote)) {
            sr_votes *of_key = SR_MAP_OBTAIN(arena, &losers, vote->setting->key->name, sr_votes);
            SR_PUSH(arena, *of_key, *vote);
        }
    }
    return losers;
}

/* Lists the votes that lost for the winner's key. Where a key has many winners, each lists the same
   losers. */
static void write_losers(sr_explainer *explainer, sr_buffer *out, const sr_map *losers,
                         const sr_vote *winner) {
    const sr_votes *of_key = sr_map_get(losers, winner->setting->key->name);
    if (!of_key) {
        return;
    }
    for (size_t i = 0; i < of_key->count && i < MOST_LOSERS; i++) {
        const sr_vote *vote = &of_key->items[i];
        sr_buffer_print(out, "    lost: %s from %s, as %s\n", vote->setting->text,
                        sr_rule_describe(out->arena, vote->rule),
                        sr_explainer_describe_loss(explainer, vote, winner));
    }
    if (of_key->count > MOST_LOSERS) {
        sr_buffer_print(out, "    lost: %zu more\n", of_key->count - MOST_LOSERS);
    }
}

/* Keeps the paragraph of one winner, which starts with `label`: its rule, why that fired, and who lost
   to it. */
static void explain_winner(sr_explainer *explainer, const sr_step_state *step, const sr_vote *winner,
                           const sr_map *losers, const char *label) {
    sr_buffer paragraph = {.arena = explainer->arena};
    sr_buffer_print(&paragraph, "%s%s from %s\n", label,
                    sr_setting_describe(explainer->arena, winner->setting),
                    sr_explainer_describe_origin(explainer, step, winner));
    sr_reasons_write(explainer, &paragraph, &explainer->evaluation->steps.items[winner->origin], winner->rule,
                     4);
    write_losers(explainer, &paragraph, losers, winner);
    sr_explainer_keep(explainer, step, &paragraph);
}

/* Whether the vote was removed without losing to another for its key, under which it could be listed. That
   happens to a link's votes against a switch, and to what `also` adds to a dropped option. */
static bool was_removed(const sr_step_state *step, const sr_vote *vote) {
    if (vote->setting->key->kind == SR_KEY_ADDITION) {
        return !sr_votes_satisfying(step->adapted, vote->setting);
    }
    return !is_late(vote) && !sr_votes_for_key(step->chosen, vote->setting->key);
}

static void explain_removed_votes(sr_explainer *explainer, const sr_step_state *step, sr_votes given) {
    SR_EACH(vote, given) {
        if (was_removed(step, vote)) {
            sr_buffer paragraph = {.arena = explainer->arena};
            sr_buffer_print(&paragraph, "no %s, in spite of %s\n    %s\n", vote->setting->text,
                            sr_rule_describe(explainer->arena, vote->rule),
                            sr_explainer_describe_loss(explainer, vote, NULL));
            sr_explainer_keep(explainer, step, &paragraph);
        }
    }
}

static void explain_step(sr_explainer *explainer, const sr_step_state *step) {
    /* Each step starts afresh, so that steps with the same reasons get the same paragraphs. */
    explainer->explained_facts = (sr_map){0};
    given_votes given = collect_votes(explainer, step);
    sr_map losers = find_losers(explainer->arena, given.early, step->chosen);
    SR_EACH(vote, step->chosen) {
        if (!was_removed(step, vote)) {
            explain_winner(explainer, step, vote, &losers, "");
        }
    }
    explain_removed_votes(explainer, step, given.early);

    sr_map late_losers = find_losers(explainer->arena, given.late, step->adapted);
    SR_EACH(vote, step->adapted) {
        if (is_late(vote)) {
            explain_winner(explainer, step, vote, &late_losers,
                           vote->rule->phase == SR_PHASE_ADAPT ? "adapted: " : "");
        }
    }
    explain_removed_votes(explainer, step, given.late);
}

static void write_heading(sr_buffer *out, const sr_target *target) {
    const char *directory = target->directory;
    if (sr_text_equal(directory, ".")) {
        directory = "the top directory";
    }
    sr_buffer_print(out, "%s (%s in %s)\n", target->name, sr_target_type_name(target->type), directory);
}

static const char *describe_arguments(sr_arena *arena, const sr_planned_step *step) {
    if (step->arguments.count == 0) {
        return "(no arguments)";
    }
    return sr_strings_join(arena, step->arguments, " ");
}

/* Returns those of the planned steps that have the source, each with only that one. */
static sr_planned_steps narrow_to_source(sr_arena *arena, sr_planned_steps steps, const char *source) {
    sr_planned_steps narrowed = {0};
    SR_EACH(step, steps) {
        if (sr_strings_find(step->sources, source)) {
            sr_planned_step single = *step;
            single.shares_language = true;
            single.sources = (sr_strings){0};
            SR_PUSH(arena, single.sources, source);
            SR_PUSH(arena, narrowed, single);
        }
    }
    return narrowed;
}

/* Writes what the plan has for the target, or for the one source of it that was asked about. */
static void write_plan(sr_buffer *out, const sr_evaluation *evaluation, uint32_t target) {
    const sr_planned_target *planned = evaluation->plan.targets.items;
    while (planned->target != sr_evaluation_target(evaluation, target)) {
        planned++;
    }
    sr_planned_target shown = *planned;
    const char *source = evaluation->view->request->explained_source;
    if (source) {
        shown.compiles = narrow_to_source(out->arena, shown.compiles, source);
        shown.skipped = narrow_to_source(out->arena, shown.skipped, source);
        shown.link = NULL;
    }
    sr_step_lines_write(out, &shown, describe_arguments);
}

void sr_explain_target(sr_buffer *out, sr_evaluation *evaluation, uint32_t target) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    write_heading(out, sr_evaluation_target(evaluation, target));
    write_plan(out, evaluation, target);
    sr_step_states steps = sr_explainer_steps(&explainer, target);
    sr_map names = {0};
    SR_EACH(step, steps) {
        if (step->is_instrumented) {
            explain_step(&explainer, step);
            sr_map_mark(out->arena, &names, step->name);
        }
    }
    sr_reasons_write_if_skipped(&explainer, out, target);
    sr_reasons_write_if_loader(&explainer, out, target);
    sr_explainer_close(&explainer, out, names.entries.count);
}
