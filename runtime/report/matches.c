#include "runtime/report/matches.h"

#include "runtime/report/condition_text.h"
#include "runtime/report/names.h"
#include "runtime/report/reasons.h"

enum {
    MOST_EXPLAINED = 100,  /* Further targets get no reasons, each of which may cost a search of the graph. */
    MOST_NAMED_STEPS = 10, /* Further steps or sources with the same reasons are only counted. */
    MOST_PARAGRAPHS = 10   /* So are those of a target that have yet other reasons. */
};

/* The steps of one target that match for the same reasons. */
typedef struct {
    size_t step_count;
    sr_strings names;
} matching_steps;

/* Adds what tells the step from the others of its target. That is its name, or else its sources. */
static void add_names(sr_arena *arena, sr_step_states steps, const sr_step_state *step, sr_strings *names) {
    sr_language language = step->in_model->language;
    const sr_step_state *next = step + 1;
    bool shares_language =
        (step != steps.items && step[-1].in_model->language == language) ||
        (next != steps.items + steps.count && !next->is_link && next->in_model->language == language);
    if (shares_language && step->in_model->sources.count > 0) {
        sr_strings_append(arena, names, step->in_model->sources);
    } else {
        SR_PUSH(arena, *names, step->name);
    }
}

/* Returns a map from each text of reasons to its matching_steps. Unless it `explains`, that text is empty. */
static sr_map find_matches(sr_explainer *explainer, sr_step_states steps, const sr_rule *rule,
                           bool explains) {
    sr_map by_reasons = {0};
    SR_EACH(step, steps) {
        if (!sr_explainer_trace(explainer, step, rule).holds) {
            continue;
        }
        explainer->explained_facts = (sr_map){0};
        sr_buffer reasons = {.arena = explainer->arena};
        if (explains) {
            sr_reasons_write(explainer, &reasons, step, rule, 4);
        }
        matching_steps *alike =
            SR_MAP_OBTAIN(explainer->arena, &by_reasons, sr_buffer_text(&reasons), matching_steps);
        alike->step_count++;
        add_names(explainer->arena, steps, step, &alike->names);
    }
    return by_reasons;
}

/* Writes the target's paragraphs, and returns whether it has any. */
static bool write_target(sr_explainer *explainer, sr_buffer *out, uint32_t target, const sr_rule *rule,
                         bool explains) {
    const char *name = sr_evaluation_target_name(explainer->evaluation, target);
    sr_step_states steps = sr_evaluation_steps(explainer->evaluation, target);
    sr_map by_reasons = find_matches(explainer, steps, rule, explains);
    sr_strings further = {0};
    for (size_t i = 0; i < by_reasons.entries.count; i++) {
        const sr_map_entry *entry = &by_reasons.entries.items[i];
        const matching_steps *alike = entry->value;
        if (i >= MOST_PARAGRAPHS) {
            sr_strings_append(explainer->arena, &further, alike->names);
        } else if (alike->step_count == steps.count) {
            sr_buffer_print(out, "%s\n%s", name, entry->key);
        } else {
            sr_buffer_print(out, "%s [%s]\n%s", name,
                            sr_names_abridge(explainer->arena, alike->names, MOST_NAMED_STEPS), entry->key);
        }
    }
    if (further.count > 0) {
        sr_buffer_print(out, "%s [%s]\n", name,
                        sr_names_abridge(explainer->arena, further, MOST_NAMED_STEPS));
    }
    return by_reasons.entries.count > 0;
}

/* The targets that did not match, but might have if more were known of their code. */
typedef struct {
    sr_strings names;
    const char *first_test; /* It describes an unknown test of the first one. */
} doubts;

static void note_doubt(sr_explainer *explainer, uint32_t target, const sr_rule *rule, doubts *found) {
    sr_step_states steps = sr_evaluation_steps(explainer->evaluation, target);
    SR_EACH(step, steps) {
        sr_trace trace = sr_explainer_trace(explainer, step, rule);
        SR_EACH(test, trace.tests) {
            if (!test->is_unknown) {
                continue;
            }
            if (!found->first_test) {
                found->first_test = sr_condition_text_describe(explainer, step, test);
            }
            SR_PUSH(explainer->arena, found->names, sr_evaluation_target_name(explainer->evaluation, target));
            return;
        }
    }
}

size_t sr_matches_write(sr_buffer *out, sr_evaluation *evaluation, const sr_rule *rule,
                        sr_diagnostics *diagnostics) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    size_t count = 0;
    doubts found = {0};
    SR_EACH(target, evaluation->view->built) {
        if (!evaluation->view->selected[*target]) {
            continue;
        }
        if (write_target(&explainer, out, *target, rule, count < MOST_EXPLAINED)) {
            count++;
        } else {
            note_doubt(&explainer, *target, rule, &found);
        }
    }
    if (found.first_test) {
        sr_diagnose(diagnostics, SR_WARNING, "a test has no answer for %s\n%s",
                    sr_names_abridge(out->arena, found.names, MOST_NAMED_STEPS), found.first_test);
    }
    sr_explainer_close(&explainer, out, 0);
    return count;
}
