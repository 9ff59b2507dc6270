/* `explain`: the arguments of each step of a target, and then a paragraph for each winning vote. */
#include "runtime/report/explain.h"

#include "runtime/report/names.h"
#include "runtime/report/reasons.h"

/* Further votes that lost to one winner are only counted. */
enum { MOST_LOSERS = 5 };

/* Returns every vote that the rules of a phase give at the step, in the order of the rules. */
static sr_votes collect_votes(sr_explainer *explainer, const sr_step_state *step, sr_phase phase) {
    sr_votes votes = {0};
    SR_EACH(rule, explainer->program->rules) {
        if (rule->phase == phase) {
            sr_explainer_collect_votes(explainer, step, rule, &votes);
        }
    }
    return votes;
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
    sr_buffer_print(&paragraph, "%s%s from %s\n", label, winner->setting->text,
                    sr_explainer_describe_origin(explainer, step, winner));
    sr_reasons_write(explainer, &paragraph, &explainer->evaluation->steps.items[winner->origin], winner->rule,
                     4);
    write_losers(explainer, &paragraph, losers, winner);
    sr_explainer_keep(explainer, step, &paragraph);
}

/* Keeps a paragraph for each vote whose key has no winner, under which it could have been listed. That
   happens at a link whose votes against a switch were removed. */
static void explain_removed_votes(sr_explainer *explainer, const sr_step_state *step, sr_votes given) {
    SR_EACH(vote, given) {
        if (!sr_votes_for_key(step->chosen, vote->setting->key)) {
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
    sr_votes given = collect_votes(explainer, step, SR_PHASE_CHOOSE);
    sr_map losers = find_losers(explainer->arena, given, step->chosen);
    SR_EACH(vote, step->chosen) {
        explain_winner(explainer, step, vote, &losers, "");
    }
    explain_removed_votes(explainer, step, given);

    sr_votes adaptations = collect_votes(explainer, step, SR_PHASE_ADAPT);
    sr_map losing_adaptations = find_losers(explainer->arena, adaptations, step->adapted);
    SR_EACH(vote, step->adapted) {
        if (vote->rule->phase == SR_PHASE_ADAPT) {
            explain_winner(explainer, step, vote, &losing_adaptations, "adapted: ");
        }
    }
}

static void write_heading(sr_buffer *out, const sr_target *target) {
    const char *directory = target->directory;
    if (sr_text_equal(directory, ".")) {
        directory = "the top directory";
    }
    sr_buffer_print(out, "%s (%s in %s)\n", target->name, sr_target_type_name(target->type), directory);
}

static void write_arguments(sr_buffer *out, const sr_step_state *step) {
    sr_strings arguments = sr_votes_texts(out->arena, step->adapted, SR_KEY_OPTION);
    const char *text = "(no arguments)";
    if (arguments.count > 0) {
        text = sr_strings_join(out->arena, arguments, " ");
    }
    sr_buffer_print(out, "    %-8s %s\n", step->name, text);
    if (step->shares_language) {
        sr_names_write_sources(out, step->in_model->sources);
    }
}

void sr_explain_target(sr_buffer *out, sr_evaluation *evaluation, uint32_t target) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    write_heading(out, sr_evaluation_target(evaluation, target));
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    size_t instrumented_count = 0;
    SR_EACH(step, steps) {
        if (step->is_instrumented) {
            write_arguments(out, step);
            explain_step(&explainer, step);
            instrumented_count++;
        }
    }
    sr_reasons_write_if_skipped(&explainer, out, target);
    sr_explainer_close(&explainer, out, instrumented_count);
}
