/* `explain`: one paragraph for each argument of a target. */
#include "runtime/report/reasons.h"
#include "runtime/report/report.h"

enum { MOST_LOSERS = 5 };

/* Every vote that the rules of a phase give at the step. */
static sr_votes all_votes(sr_explainer *explainer, const sr_step_state *step, sr_phase phase) {
    sr_votes votes = {0};
    SR_EACH(rule, explainer->program->rules) {
        if (rule->phase != phase || !sr_explainer_run(explainer, step, rule)) {
            continue;
        }
        SR_EACH(effect, explainer->vm.effects) {
            if (effect->opcode == SR_OP_GIVE) {
                SR_PUSH(explainer->arena, votes, effect->vote);
            }
        }
    }
    return votes;
}

/* Maps each option's name to the sr_votes of the entrants for it that are not among the winners. */
static sr_map find_losers(sr_arena *arena, sr_votes entrants, sr_votes winners) {
    sr_map losers = {0};
    SR_EACH(vote, entrants) {
        const sr_vote *holder = sr_votes_holding(winners, vote->argument);
        if (!holder || !sr_text_equal(holder->argument->text, vote->argument->text)) {
            sr_votes *of_option = SR_MAP_OBTAIN(arena, &losers, vote->argument->option->name, sr_votes);
            SR_PUSH(arena, *of_option, *vote);
        }
    }
    return losers;
}

/* A set's values do not beat each other, but are all beaten alike. */
static void write_losers(sr_explainer *explainer, sr_buffer *out, const sr_map *all_losers,
                         const sr_vote *winner) {
    const sr_votes *losers = sr_map_get(all_losers, winner->argument->option->name);
    if (!losers) {
        return;
    }
    for (size_t i = 0; i < losers->count && i < MOST_LOSERS; i++) {
        const sr_vote *vote = &losers->items[i];
        sr_buffer_print(out, "    lost: %s from %s, as %s\n", vote->argument->text,
                        sr_rule_describe(out->arena, vote->rule),
                        sr_explainer_defeat(explainer, vote, winner));
    }
    if (losers->count > MOST_LOSERS) {
        sr_buffer_print(out, "    lost: %zu more\n", losers->count - MOST_LOSERS);
    }
}

static void write_vote(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                       const sr_vote *vote, const char *lead) {
    sr_buffer_print(out, "%s%s from %s\n", lead, vote->argument->text,
                    sr_explainer_origin(explainer, step, vote));
    sr_explainer_reasons(explainer, out, &explainer->evaluation->steps.items[vote->origin], vote->rule, 4);
}

/* Arguments at a link that came to nothing leave no winner to be listed under. */
static void explain_withdrawn(sr_explainer *explainer, const sr_step_state *step, sr_votes entrants) {
    SR_EACH(vote, entrants) {
        if (!sr_votes_for(step->chosen, vote->argument->option)) {
            sr_buffer paragraph = {.arena = explainer->arena};
            sr_buffer_print(&paragraph, "no %s, in spite of %s\n    %s\n", vote->argument->text,
                            sr_rule_describe(explainer->arena, vote->rule),
                            sr_explainer_defeat(explainer, vote, NULL));
            sr_explainer_keep(explainer, step, &paragraph);
        }
    }
}

static void explain_step(sr_explainer *explainer, const sr_step_state *step) {
    explainer->traced_facts = (sr_map){0};
    sr_votes entrants = all_votes(explainer, step, SR_PHASE_CHOOSE);
    sr_map losers = find_losers(explainer->arena, entrants, step->chosen);
    sr_map losing_adaptations =
        find_losers(explainer->arena, all_votes(explainer, step, SR_PHASE_ADAPT), step->adapted);
    SR_EACH(vote, step->chosen) {
        sr_buffer paragraph = {.arena = explainer->arena};
        write_vote(explainer, &paragraph, step, vote, "");
        write_losers(explainer, &paragraph, &losers, vote);
        sr_explainer_keep(explainer, step, &paragraph);
    }
    explain_withdrawn(explainer, step, entrants);
    SR_EACH(vote, step->adapted) {
        if (vote->rule->phase == SR_PHASE_ADAPT) {
            sr_buffer paragraph = {.arena = explainer->arena};
            write_vote(explainer, &paragraph, step, vote, "adapted: ");
            write_losers(explainer, &paragraph, &losing_adaptations, vote);
            sr_explainer_keep(explainer, step, &paragraph);
        }
    }
}

static void write_summary(sr_buffer *out, const sr_step_state *step) {
    sr_strings arguments = sr_votes_arguments(out->arena, step->adapted);
    sr_strings_sort(&arguments);
    sr_buffer_print(out, "    %-8s %s\n", sr_step_name(step),
                    arguments.count ? sr_strings_join(out->arena, arguments, " ") : "(no arguments)");
}

void sr_report_explain(sr_buffer *out, sr_evaluation *evaluation, uint32_t target) {
    const sr_target *subject = sr_evaluation_target(evaluation, target);
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    sr_buffer_print(out, "%s (%s in %s)\n", subject->name, sr_target_type_name(subject->type),
                    sr_text_equal(subject->directory, ".") ? "the top directory" : subject->directory);
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    size_t active = 0;
    SR_EACH(step, steps) {
        if (step->active) {
            write_summary(out, step);
            explain_step(&explainer, step);
            active++;
        }
    }
    sr_explainer_absence(&explainer, out, target);
    sr_explainer_close(&explainer, out, active);
}
