/* `explain --why-not`: what kept an argument from a target, or a rule from firing. */
#include <string.h>

#include "lang/base/suggest.h"
#include "runtime/report/reasons.h"
#include "runtime/report/report.h"

enum { MOST_RULES = 10 };

static bool gives(const sr_program *program, sr_instruction instruction, const void *wanted_argument) {
    const sr_argument *wanted = wanted_argument;
    if (instruction.opcode != SR_OP_GIVE && instruction.opcode != SR_OP_GIVE_VALUE) {
        return false;
    }
    const sr_argument *given = &program->arguments.items[instruction.operand].argument;
    return instruction.opcode == SR_OP_GIVE ? sr_argument_satisfies(given, wanted)
                                            : given->option == wanted->option;
}

/* What became of a vote that was given at the step. */
static void write_fate(sr_explainer *explainer, sr_buffer *out, const sr_step_state *step,
                       const sr_vote *vote) {
    bool adapts = vote->rule->phase == SR_PHASE_ADAPT;
    sr_votes winners = adapts ? step->adapted : step->chosen;
    const sr_vote *winner = sr_votes_for(winners, vote->argument->option);
    const sr_vote *last = sr_votes_for(step->adapted, vote->argument->option);
    if (!step->active) {
        sr_buffer_print(out, "    %s is not used, as Score-P does not run this step\n", vote->argument->text);
    } else if (!sr_votes_holding(winners, vote->argument)) {
        const char *rival = winner ? sr_text_format(out->arena, " to %s from %s", winner->argument->text,
                                                    sr_explainer_origin(explainer, step, winner))
                                   : "";
        sr_buffer_print(out, "    %s lost%s, as %s\n", vote->argument->text, rival,
                        sr_explainer_defeat(explainer, vote, winner));
    } else if (last && !sr_votes_holding(step->adapted, vote->argument)) {
        sr_buffer_print(out, "    %s won, but became %s by %s\n", vote->argument->text, last->argument->text,
                        sr_rule_describe(out->arena, last->rule));
        sr_explainer_reasons(explainer, out, step, last->rule, 6);
    } else {
        sr_buffer_print(out, "    %s stands\n", vote->argument->text);
    }
}

/* `option`, unless NULL, is the only one of the rule's that matters. */
static void explain_rule(sr_explainer *explainer, const sr_step_state *step, const sr_rule *rule,
                         const sr_option *option) {
    sr_buffer paragraph = {.arena = explainer->arena};
    explainer->traced_facts = (sr_map){0};
    bool fired = sr_explainer_run(explainer, step, rule);
    sr_votes given = {0};
    SR_EACH(effect, explainer->vm.effects) {
        if (effect->opcode == SR_OP_GIVE && (!option || effect->vote.argument->option == option)) {
            SR_PUSH(explainer->arena, given, effect->vote);
        }
    }
    sr_buffer_print(&paragraph, "%s %s\n", sr_rule_describe(explainer->arena, rule),
                    fired ? "fired" : "did not fire");
    if (!fired || given.count == 0) {
        sr_explainer_reasons(explainer, &paragraph, step, rule, 4);
    }
    SR_EACH(vote, given) {
        write_fate(explainer, &paragraph, step, vote);
    }
    sr_explainer_keep(explainer, step, &paragraph);
}

static void write_disabled(sr_buffer *out, const sr_disabled_rule *rule) {
    sr_buffer_print(out, "%s is disabled at %s\n", rule->id, sr_span_place(out->arena, rule->by));
}

static void explain_argument(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                             const sr_argument *wanted) {
    sr_strings having = {0};
    size_t most = 0;
    SR_EACH(step, steps) {
        size_t count = 0;
        if (sr_votes_holding(step->adapted, wanted)) {
            SR_PUSH(out->arena, having, sr_step_name(step));
            continue;
        }
        /* The highest layers first, as those are the user's own. */
        for (size_t i = explainer->program->rules.count; i-- > 0;) {
            const sr_rule *rule = &explainer->program->rules.items[i];
            bool idle =
                rule->shipped && rule->phase == SR_PHASE_ADAPT && !sr_explainer_run(explainer, step, rule);
            if (!idle && sr_rule_can(explainer->program, rule, gives, wanted) && count++ < MOST_RULES) {
                explain_rule(explainer, step, rule, wanted->option);
            }
        }
        most = count > most ? count : most;
    }
    if (having.count > 0) {
        sr_buffer_print(out, "It has %s for %s; leave out --why-not to see why.\n", wanted->text,
                        sr_strings_join(out->arena, having, ", "));
    } else if (most == 0) {
        sr_buffer_print(out, "No rule gives %s.\n", wanted->text);
    } else if (most > MOST_RULES) {
        sr_buffer_print(out, "%zu rules can give %s; these are the highest %d.\n", most, wanted->text,
                        MOST_RULES);
    }
    for (size_t i = 0; having.count < steps.count && i < explainer->program->disabled.count && i < MOST_RULES;
         i++) {
        write_disabled(out, &explainer->program->disabled.items[i]);
    }
}

static bool parse_argument(const sr_program *program, const char *text, sr_argument *argument,
                           sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *name = sr_text_slice(arena, text, strcspn(text, "="));
    const char *value = text[strlen(name)] ? text + strlen(name) + 1 : NULL;
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(program, name, &form);
    if (!option) {
        sr_fail(diagnostics, "unknown option '%s'%s", name,
                sr_suggest_hint(arena, name, sr_program_option_names(arena, program)));
        return false;
    }
    const char *refusal = value ? sr_option_refuses(arena, option, value) : NULL;
    *argument = sr_argument_make(arena, option, value ? SR_FORM_VALUE : form, value);
    return !refusal || sr_fail(diagnostics, "%s", refusal);
}

/* A rule is named by its id, or by "file:line" with any tail of the path. */
static bool explain_named_rule(sr_explainer *explainer, sr_buffer *out, sr_step_states steps,
                               const char *name, sr_diagnostics *diagnostics) {
    sr_arena *arena = explainer->arena;
    sr_strings names = {0};
    SR_EACH(rule, explainer->program->rules) {
        const char *place = sr_text_format(arena, "/%s", sr_span_place(arena, rule->span));
        if (sr_text_equal(rule->name, name) || sr_text_ends(place, sr_text_format(arena, "/%s", name))) {
            SR_EACH(step, steps) {
                explain_rule(explainer, step, rule, NULL);
            }
            return true;
        }
        SR_PUSH(arena, names, rule->name);
    }
    SR_EACH(rule, explainer->program->disabled) {
        if (sr_text_equal(rule->id, name)) {
            write_disabled(out, rule);
            return true;
        }
    }
    const char *hint = sr_suggest_hint(arena, name, names);
    hint = *hint ? hint
                 : sr_suggest_hint(arena, sr_text_format(arena, "--%s", name),
                                   sr_program_option_names(arena, explainer->program));
    return sr_fail(diagnostics,
                   "--why-not takes an --argument, a rule's id or its file:line, and there is no rule '%s'%s",
                   name, hint);
}

bool sr_report_why_not(sr_buffer *out, sr_evaluation *evaluation, uint32_t target, const char *subject,
                       sr_diagnostics *diagnostics) {
    sr_explainer explainer = sr_explainer_open(out->arena, evaluation);
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    sr_argument argument = {0};
    bool is_argument = sr_text_starts(subject, "--");
    bool known = is_argument ? parse_argument(explainer.program, subject, &argument, diagnostics)
                             : explain_named_rule(&explainer, out, steps, subject, diagnostics);
    if (known && is_argument) {
        explain_argument(&explainer, out, steps, &argument);
    }
    if (known) {
        sr_explainer_absence(&explainer, out, target);
    }
    sr_explainer_close(&explainer, out, steps.count);
    return known;
}
