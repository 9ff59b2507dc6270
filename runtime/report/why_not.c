/* `explain --why-not`: what kept a setting, a fact or a component from a target, or a rule from firing. */
#include <string.h>

#include "lang/support/suggest.h"
#include "runtime/report/explain.h"
#include "runtime/report/reasons.h"

/* At most this many rules are explained for one subject, and as many disabled rules are listed. */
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
    if (!fired) {
        sr_inventory_note_misses(explainer->program, sr_explainer_trace(explainer, step, rule),
                                 &explainer->missed);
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

/* A disabled rule has no code, so any of them may be the one that would have given what is missing. */
static void write_all_disabled(const sr_explainer *explainer, sr_buffer *out) {
    for (size_t i = 0; i < explainer->program->disabled.count && i < MOST_RULES; i++) {
        write_disabled(out, &explainer->program->disabled.items[i]);
    }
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
    if (!all_have_it) {
        write_all_disabled(explainer, out);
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

/* Explains those of the rules that are for each step, from the highest layer down. `verb` and `subject` say
   what they can do, as in "say" and "uses mpi". */
static void explain_rules(sr_explainer *explainer, sr_buffer *out, sr_step_states steps, sr_indexes rules,
                          const char *verb, const char *subject) {
    if (rules.count == 0) {
        sr_buffer_print(out, "No rule can %s %s.\n", verb, subject);
    } else if (rules.count > MOST_RULES) {
        sr_buffer_print(out, "%zu rules can %s %s; these are the highest %d.\n", rules.count, verb, subject,
                        MOST_RULES);
    }
    SR_EACH(step, steps) {
        for (size_t i = 0; i < rules.count && i < MOST_RULES; i++) {
            const sr_rule *rule = &explainer->program->rules.items[rules.items[rules.count - 1 - i]];
            if (sr_rule_is_for(rule, step->in_model->language)) {
                explain_rule(explainer, step, rule, NULL);
            }
        }
    }
}

/* Explains why the target lacks the fact of that name. Reports and returns false if no rule mentions it. */
static bool explain_fact(sr_explainer *explainer, sr_buffer *out, uint32_t target, const char *name,
                         sr_diagnostics *diagnostics) {
    const sr_program *program = explainer->program;
    uint32_t fact = sr_program_fact(program, name);
    if (fact == program->facts.count) {
        return sr_fail(diagnostics, "no rule mentions 'uses %s'%s", name,
                       sr_suggest_hint(explainer->arena, name, program->facts));
    }
    const char *subject = sr_text_format(explainer->arena, "'uses %s'", name);
    if (sr_facts_hold(&explainer->evaluation->facts, fact, target)) {
        sr_buffer_print(out, "It uses %s; 'scorep-rules eval' with the condition %s shows why.\n", name,
                        subject);
        return true;
    }
    explain_rules(explainer, out, sr_explainer_steps(explainer, target), explainer->rules_of_fact[fact],
                  "say", subject);
    write_all_disabled(explainer, out);
    return true;
}

/* Returns whether two names stand for one component, or for members of one family. */
static bool is_same_component(const sr_program *program, const char *left, const char *right) {
    const sr_component *declared = sr_components_find(&program->components, left);
    return sr_text_equal(left, right) ||
           (declared && declared == sr_components_find(&program->components, right));
}

/* Returns whether the REQUIRE at the address names the component. Of a name that is computed, only the text
   that it starts with is known, which is enough to tell a family. */
static bool names_component(const sr_program *program, uint32_t address, const char *name) {
    const sr_instruction *first = &program->code.items[address];
    while (sr_opcode_describe(first[-1].opcode)->role == SR_ROLE_VALUE) {
        first--;
    }
    if (first->opcode != SR_OP_TEXT) {
        return false;
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        if (is_same_component(program, program->texts.items[first->operand].in[language], name)) {
            return true;
        }
    }
    return false;
}

static sr_indexes find_rules_of_component(const sr_explainer *explainer, const char *name) {
    const sr_program *program = explainer->program;
    sr_indexes rules = {0};
    for (uint32_t rule = 0; rule < program->rules.count; rule++) {
        sr_routine routine = program->rules.items[rule].routine;
        for (uint32_t address = routine.start; address < routine.end; address++) {
            if (program->code.items[address].opcode == SR_OP_REQUIRE &&
                names_component(program, address, name)) {
                SR_PUSH(explainer->arena, rules, rule);
                break;
            }
        }
    }
    return rules;
}

static bool is_component(const sr_explainer *explainer, const char *name) {
    return sr_components_find(&explainer->program->components, name) ||
           find_rules_of_component(explainer, name).count > 0;
}

/* Explains the rules that can require the component, also where they do. Plain `explain` shows none of them.
 */
static void explain_component(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                              const char *name) {
    /* It maps each of the components that the name stands for to an sr_map, with its steps' names as keys. */
    sr_map needed = {0};
    SR_EACH(step, steps) {
        SR_EACH(component, step->components) {
            if (is_same_component(explainer->program, *component, name)) {
                sr_map_mark(out->arena, SR_MAP_OBTAIN(out->arena, &needed, *component, sr_map), step->name);
            }
        }
    }
    SR_EACH(entry, needed.entries) {
        sr_buffer_print(out, "It needs %s for %s.\n", entry->key,
                        sr_explainer_describe_steps(explainer, entry->value));
    }
    explain_rules(explainer, out, steps, find_rules_of_component(explainer, name), "require", name);
    if (needed.entries.count == 0) {
        write_all_disabled(explainer, out);
    }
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

/* Reports that nothing has the name. It suggests a rule, a fact or a component, or else an option whose
   dashes may have been left out. */
static void report_unknown_name(const sr_explainer *explainer, const char *name,
                                sr_diagnostics *diagnostics) {
    sr_arena *arena = explainer->arena;
    sr_strings names = {0};
    SR_EACH(rule, explainer->program->rules) {
        SR_PUSH(arena, names, rule->name);
    }
    sr_strings_append(arena, &names, explainer->program->facts);
    sr_strings_append(arena, &names, sr_components_names(arena, &explainer->program->components));
    const char *hint = sr_suggest_hint(arena, name, names);
    if (!*hint) {
        hint = sr_suggest_hint(arena, sr_text_format(arena, "--%s", name),
                               sr_program_option_names(arena, explainer->program));
    }
    sr_fail(diagnostics,
            "--why-not takes an --argument, a fact, a component, a rule's id or its file:line, and there is "
            "no rule '%s'%s",
            name, hint);
}

/* Explains the rule of that name for each of the steps. Returns false if there is none. */
static bool explain_named_rule(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                               const char *name) {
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
    return false;
}

/* Explains whatever the subject names. Reports and returns false if that is nothing. */
static bool explain_subject(sr_explainer *explainer, sr_buffer *out, uint32_t target, const char *subject,
                            sr_diagnostics *diagnostics) {
    sr_step_states steps = sr_explainer_steps(explainer, target);
    if (sr_text_starts(subject, "--")) {
        return explain_argument(explainer, out, steps, subject, diagnostics);
    }
    if (sr_text_starts(subject, "uses ")) {
        return explain_fact(explainer, out, target, subject + strlen("uses "), diagnostics);
    }
    if (sr_text_starts(subject, SR_SETENV_PREFIX)) {
        explain_variable(explainer, out, steps, subject);
        return true;
    }
    if (explain_named_rule(explainer, out, steps, subject)) {
        return true;
    }
    if (sr_text_equal(subject, "skip")) {
        explain_rules(explainer, out, steps, explainer->rules_of_fact[SR_FACT_SKIPPED], "say", "'skip'");
        return true;
    }
    if (sr_text_equal(subject, "skip source")) {
        explain_rules(explainer, out, steps, explainer->rules_of_fact[SR_FACT_SOURCE_SKIPPED], "say",
                      "'skip source'");
        return true;
    }
    if (sr_program_fact(explainer->program, subject) < explainer->program->facts.count) {
        return explain_fact(explainer, out, target, subject, diagnostics);
    }
    if (is_component(explainer, subject)) {
        explain_component(explainer, out, steps, subject);
        return true;
    }
    report_unknown_name(explainer, subject, diagnostics);
    return false;
}

bool sr_explain_why_not(sr_buffer *out, sr_evaluation *evaluation, uint32_t target, const char *subject,
                        sr_diagnostics *diagnostics) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    sr_step_states steps = sr_explainer_steps(&explainer, target);
    bool is_known = explain_subject(&explainer, out, target, subject, diagnostics);
    if (is_known) {
        sr_reasons_write_if_skipped(&explainer, out, target);
    }
    sr_map names = {0};
    SR_EACH(step, steps) {
        sr_map_mark(out->arena, &names, step->name);
    }
    sr_explainer_close(&explainer, out, names.entries.count);
    sr_inventory_write(out, evaluation, target, steps, explainer.missed);
    return is_known;
}
