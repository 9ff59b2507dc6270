/* `explain --why-not`: what kept a setting from a target, or a rule from firing. */
#include <string.h>

#include "lang/support/suggest.h"
#include "runtime/report/explain.h"
#include "runtime/report/reasons.h"

/* At most this many rules are explained for one setting, and as many disabled rules are listed. */
enum { MOST_RULES = 10 };

/* Returns the key that a user knows the setting by: that of its option if `also` adds it, or else its own. */
static const sr_key *key_as_asked(const sr_setting *setting) {
    if (setting->key->adds_to) {
        return setting->key->adds_to;
    }
    return setting->key;
}

/* Whether the rule, if it fires, gives the setting or a variant of it, or computes a value for its key. */
static bool can_give(sr_explainer *explainer, const sr_rule *rule, const sr_setting *wanted) {
    sr_effects effects = sr_effects_of_rule(explainer->arena, explainer->program, rule);
    SR_EACH(effect, effects) {
        if (effect->kind != SR_EFFECT_SETTING || key_as_asked(effect->setting) != wanted->key) {
            continue;
        }
        sr_setting given = *effect->setting;
        given.key = wanted->key;
        if (sr_setting_is_computed(&given) || sr_setting_satisfies(&given, wanted)) {
            return true;
        }
    }
    return false;
}

static void write_loss(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                       const sr_vote *vote, const sr_vote *winner) {
    sr_buffer_print(out, "    %s lost", vote->setting->text);
    if (winner) {
        sr_buffer_print(out, " to %s from %s", winner->setting->text,
                        sr_explainer_describe_origin(explainer, step, winner));
    }
    sr_buffer_print(out, ", as %s\n", sr_explainer_describe_loss(explainer, vote, winner));
}

/* Writes what became of a vote that was given at the step. */
static void write_outcome(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                          const sr_vote *vote) {
    const sr_setting *setting = vote->setting;
    if (!step->is_instrumented) {
        sr_buffer_print(out, "    %s is not used, as Score-P does not run this step\n", setting->text);
        return;
    }
    sr_votes winners = step->chosen;
    if (vote->rule->phase != SR_PHASE_CHOOSE || setting->key->kind == SR_KEY_ADDITION) {
        winners = step->adapted;
    }
    if (!sr_votes_satisfying(winners, setting)) {
        write_loss(explainer, out, step, vote, sr_votes_for_key(winners, key_as_asked(setting)));
        return;
    }
    const sr_vote *adapted = sr_votes_for_key(step->adapted, setting->key);
    if (adapted && !sr_votes_satisfying(step->adapted, setting)) {
        sr_buffer_print(out, "    %s won, but became %s by %s\n", setting->text, adapted->setting->text,
                        sr_rule_describe(out->arena, adapted->rule));
        sr_reasons_write(explainer, out, step, adapted->rule, 6);
        return;
    }
    sr_buffer_print(out, "    %s stands\n", setting->text);
}

/* Keeps a paragraph on whether the rule fired for the step. It tells what became of the rule's votes, or of
   those for `key` if that is not NULL. Where there are none, it gives the rule's reasons instead. */
static void explain_rule(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule,
                         const sr_key *key) {
    explainer->explained_facts = (sr_map){0};
    sr_buffer paragraph = {.arena = explainer->arena};
    sr_votes votes = {0};
    bool fired = sr_explainer_collect_votes(explainer, step, rule, &votes);
    sr_buffer_print(&paragraph, "%s %s\n", sr_rule_describe(explainer->arena, rule),
                    fired ? "fired" : "did not fire");
    bool any_outcome = false;
    SR_EACH(vote, votes) {
        if (!key || key_as_asked(vote->setting) == key) {
            write_outcome(explainer, &paragraph, step, vote);
            any_outcome = true;
        }
    }
    if (!any_outcome) {
        sr_reasons_write(explainer, &paragraph, step, rule, 4);
    }
    sr_explainer_keep(explainer, step, &paragraph);
}

/* Explains the rules that can give the setting at the step, from the highest layer down, as those are the
   user's own. Returns how many there are, which may be more than it explained. */
static size_t explain_rules_that_can_give(sr_explainer *explainer, const sr_step_state *step,
                                          const sr_setting *wanted) {
    size_t count = 0;
    for (size_t i = explainer->program->rules.count; i-- > 0;) {
        const sr_rule *rule = &explainer->program->rules.items[i];
        if (!sr_rule_is_for(rule, step->in_model->language) || !can_give(explainer, rule, wanted)) {
            continue;
        }
        /* The shipped `adapt` rules are for other installations unless they fire, and would only distract. */
        if (rule->shipped && rule->phase == SR_PHASE_ADAPT &&
            !sr_explainer_trace(explainer, step, rule).holds) {
            continue;
        }
        count++;
        if (count <= MOST_RULES) {
            explain_rule(explainer, step, rule, wanted->key);
        }
    }
    return count;
}

static void write_disabled(sr_buffer *out, const sr_disabled_rule *rule) {
    sr_buffer_print(out, "%s is disabled at %s\n", rule->id, sr_span_place(out->arena, rule->by));
}

/* Explains why some of the steps lack the setting, and says which have it. */
static void explain_setting(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                            const sr_setting *wanted) {
    sr_map steps_with_it = {0};
    bool all_have_it = true;
    size_t most_rules = 0;
    SR_EACH(step, steps) {
        if (sr_votes_satisfying(step->adapted, wanted)) {
            sr_map_mark(out->arena, &steps_with_it, step->name);
            continue;
        }
        all_have_it = false;
        size_t rule_count = explain_rules_that_can_give(explainer, step, wanted);
        if (rule_count > most_rules) {
            most_rules = rule_count;
        }
    }
    if (steps_with_it.entries.count > 0) {
        sr_buffer_print(out, "It has %s for %s; leave out --why-not to see why.\n", wanted->text,
                        sr_explainer_describe_steps(explainer, &steps_with_it));
    } else if (most_rules == 0) {
        sr_buffer_print(out, "No rule gives %s.\n", wanted->text);
    } else if (most_rules > MOST_RULES) {
        sr_buffer_print(out, "%zu rules can give %s; these are the highest %d.\n", most_rules, wanted->text,
                        MOST_RULES);
    }
    if (all_have_it) {
        return;
    }
    /* A disabled rule has no code, so any of them may be the one that would have given the setting. */
    for (size_t i = 0; i < explainer->program->disabled.count && i < MOST_RULES; i++) {
        write_disabled(out, &explainer->program->disabled.items[i]);
    }
}

/* Explains an argument that is written as "--name", "--noname" or "--name=value".
   Reports and returns false if there is no such option, or if it does not take the value. */
static bool explain_argument(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                             const char *argument, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *name = sr_text_slice(arena, argument, strcspn(argument, "="));
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(explainer->program, name, &form);
    if (!option) {
        return sr_fail(diagnostics, "unknown option '%s'%s", name,
                       sr_suggest_hint(arena, name, sr_program_option_names(arena, explainer->program)));
    }
    const char *value = NULL;
    if (argument[strlen(name)] == '=') {
        form = SR_FORM_VALUE;
        value = argument + strlen(name) + 1;
        const char *refusal = sr_option_refuses(arena, option, value);
        if (refusal) {
            return sr_fail(diagnostics, "%s", refusal);
        }
    }
    sr_setting wanted = sr_setting_make(arena, &option->key, form, value);
    explain_setting(explainer, out, steps, &wanted);
    return true;
}

/* Explains a variable that is asked about as "setenv NAME". */
static void explain_variable(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                             const char *name) {
    const sr_key *key = sr_map_get(&explainer->program->environment_keys, name);
    if (!key) {
        sr_buffer_print(out, "No rule gives %s.\n", name);
        return;
    }
    sr_setting wanted = sr_setting_make(explainer->arena, key, SR_FORM_ON, NULL);
    explain_setting(explainer, out, steps, &wanted);
}

/* Whether `name` is the rule's id, also with its "<lang>", or its "file:line" with any tail of the file's
   path. */
static bool rule_has_name(sr_arena *arena, const sr_rule *rule, const char *name) {
    const char *place = sr_text_format(arena, "/%s", sr_span_place(arena, rule->span));
    return sr_text_equal(rule->name, name) || sr_text_equal(rule->written_id, name) ||
           sr_text_ends(place, sr_text_format(arena, "/%s", name));
}

/* Returns the first rule of that name, or NULL. A name may stand for one rule in each language, and if `step`
   is not NULL, only those for its language count. */
static const sr_rule *find_named_rule(const sr_explainer *explainer, const char *name,
                                      const sr_step_state *step) {
    SR_EACH(rule, explainer->program->rules) {
        if ((!step || sr_rule_is_for(rule, step->in_model->language)) &&
            rule_has_name(explainer->arena, rule, name)) {
            return rule;
        }
    }
    return NULL;
}

/* Reports that no rule has the name. It suggests a rule, or else an option whose dashes may have been
   left out. */
static void report_unknown_rule(const sr_explainer *explainer, const char *name,
                                sr_diagnostics *diagnostics) {
    sr_arena *arena = explainer->arena;
    sr_strings names = {0};
    SR_EACH(rule, explainer->program->rules) {
        SR_PUSH(arena, names, rule->name);
    }
    const char *hint = sr_suggest_hint(arena, name, names);
    if (!*hint) {
        hint = sr_suggest_hint(arena, sr_text_format(arena, "--%s", name),
                               sr_program_option_names(arena, explainer->program));
    }
    sr_fail(diagnostics,
            "--why-not takes an --argument, a rule's id or its file:line, and there is no rule '%s'%s", name,
            hint);
}

/* Explains the rule of that name for each of the steps. Reports and returns false if there is none. */
static bool explain_named_rule(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                               const char *name, sr_diagnostics *diagnostics) {
    const sr_rule *first = find_named_rule(explainer, name, NULL);
    if (first) {
        SR_EACH(step, steps) {
            const sr_rule *for_step = find_named_rule(explainer, name, step);
            explain_rule(explainer, step, for_step ? for_step : first, NULL);
        }
        return true;
    }
    SR_EACH(rule, explainer->program->disabled) {
        if (sr_text_equal(rule->id, name)) {
            write_disabled(out, rule);
            return true;
        }
    }
    report_unknown_rule(explainer, name, diagnostics);
    return false;
}

bool sr_explain_why_not(sr_buffer *out, sr_evaluation *evaluation, uint32_t target, const char *subject,
                        sr_diagnostics *diagnostics) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    sr_step_states steps = sr_explainer_steps(&explainer, target);
    bool is_known = true;
    if (sr_text_starts(subject, "--")) {
        is_known = explain_argument(&explainer, out, steps, subject, diagnostics);
    } else if (sr_text_starts(subject, SR_SETENV_PREFIX)) {
        explain_variable(&explainer, out, steps, subject);
    } else {
        is_known = explain_named_rule(&explainer, out, steps, subject, diagnostics);
    }
    if (is_known) {
        sr_reasons_write_if_skipped(&explainer, out, target);
    }
    sr_map names = {0};
    SR_EACH(step, steps) {
        sr_map_mark(out->arena, &names, step->name);
    }
    sr_explainer_close(&explainer, out, names.entries.count);
    return is_known;
}
