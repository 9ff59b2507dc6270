#include "runtime/session/fit.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/launch/value.h"
#include "runtime/system/quote.h"

typedef struct {
    sr_arena *arena; /* The session's. */
    sr_installation *installation;
    const char *title;
    sr_map seen;
    sr_map values; /* The arguments whose values have been checked. */
    bool refused_value;
    sr_fit fit;
} fitting;

bool sr_fit_candidates(const sr_session *session, sr_strings *prefixes) {
    sr_strings given = session->request->scorep;
    if (sr_strings_have(given, "none")) {
        *prefixes = (sr_strings){0};
        return given.count == 1 ||
               sr_fail(session->diagnostics, "'--scorep none' cannot stand beside another --scorep");
    }
    SR_EACH(prefix, given) {
        if (!sr_file_exists(*prefix)) {
            return sr_fail(session->diagnostics, "--scorep names '%s', which does not exist", *prefix);
        }
    }
    *prefixes = given.count > 0 ? given : sr_installation_search(session->diagnostics);
    return true;
}

static sr_known_compilers known_compilers(sr_arena *arena, const sr_model *model) {
    sr_known_compilers compilers = {0};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const sr_compiler *compiler = &model->compilers[language];
        if (compiler->path) {
            SR_PUSH(arena, compilers, (sr_known_compiler){compiler->path, compiler->id, compiler->version});
        }
    }
    return compilers;
}

/* The least change first: a variant's plain value, and only then nothing at all. */
static const char *way_out(sr_arena *arena, const sr_requirement *requirement) {
    const sr_vote *cause = requirement->cause;
    const sr_setting *argument = cause ? cause->setting : NULL;
    const sr_option *option = argument ? sr_option_of(argument->key) : NULL;
    const char *instead = option ? sr_option_off(arena, option) : NULL;
    if (instead && argument->value && strchr(argument->value, ':')) {
        instead = sr_text_slice(arena, argument->text, strcspn(argument->text, ":"));
    }
    const char *other = instead ? sr_text_format(arena, ", or do without: -e 'always => %s%s'",
                                                 cause->strength == SR_FORCE ? "force " : "", instead)
                                : "";
    return sr_text_format(arena, "load another Score-P module%s", other);
}

static void add_lack(fitting *state, const sr_evaluation *evaluation, const sr_map_entry *entry,
                     const char *detail) {
    sr_arena *arena = state->arena;
    const sr_requirement *requirement = entry->value;
    const sr_vote *cause = requirement->cause;
    const sr_rule *rule = cause ? cause->rule : requirement->rule;
    const char *target = sr_evaluation_target(evaluation, requirement->target)->name;
    const char *others = requirement->target_count > 1
                             ? sr_text_format(arena, " and %zu more need", requirement->target_count - 1)
                             : " needs";
    sr_gap gap = {.brief = sr_text_format(arena, "%s%s%s", entry->key, *detail ? ": " : "", detail)};
    gap.error = (sr_diagnostic){.severity = SR_ERROR, .target = target, .rule = rule->name};
    gap.error.message =
        sr_text_format(arena, "%s lacks %s\n'%s'%s it %s%s%s%s\n%s", state->title, gap.brief, target, others,
                       cause ? "for " : "by ", cause ? cause->setting->text : "", cause ? " from " : "",
                       sr_rule_describe(arena, rule), way_out(arena, requirement));
    SR_PUSH(arena, state->fit.gaps, gap);
}

static void check_components(fitting *state, const sr_evaluation *evaluation) {
    sr_known_compilers compilers = known_compilers(state->arena, evaluation->view->model);
    SR_EACH(component, evaluation->plan.components) {
        const char *detail = sr_map_mark(state->arena, &state->seen, *component)
                                 ? sr_installation_lacks(state->installation,
                                                         sr_text_copy(state->arena, *component), compilers)
                                 : NULL;
        if (detail) {
            add_lack(state, evaluation, sr_map_find(&evaluation->requirements, *component), detail);
        }
    }
}

static void check_values_of_step(fitting *state, sr_evaluation *evaluation, const sr_planned_target *target,
                                 const sr_planned_step *step) {
    sr_arena *arena = state->arena;
    SR_EACH(given, step->arguments) {
        if (!*sr_launch_value_of(*given) || !sr_map_mark(arena, &state->values, *given)) {
            continue;
        }
        bool is_path = sr_launch_is_value_of(arena, *given, evaluation->plan.path_options);
        const char *refusal =
            sr_launch_refuses(arena, sr_launch_make_absolute(arena, *given, is_path), is_path);
        if (refusal) {
            sr_diagnostic error = {.severity = SR_ERROR, .target = target->target->name};
            error.message =
                sr_text_format(arena, "%s\n'%s' has that argument, and 'scorep-rules explain' shows its rule",
                               refusal, error.target);
            sr_diagnostics_add(&evaluation->diagnostics, error);
            state->refused_value = true;
        }
    }
}

/* A value that no Score-P can safely be given is an error of the rules, and not a gap of this installation.
 */
static void check_values(fitting *state, sr_evaluation *evaluation) {
    SR_EACH(target, evaluation->plan.targets) {
        SR_EACH(step, target->compiles) {
            check_values_of_step(state, evaluation, target, step);
        }
        if (target->link) {
            check_values_of_step(state, evaluation, target, target->link);
        }
    }
}

static void check_step(fitting *state, const sr_planned_target *target, const sr_planned_step *step) {
    sr_arena *arena = state->arena;
    const char *arguments = sr_quote_command(arena, step->arguments);
    const char *reason = sr_map_mark(arena, &state->seen, arguments)
                             ? sr_installation_refuses(state->installation, step->arguments)
                             : NULL;
    const char *breakage = reason ? sr_installation_refuses(state->installation, (sr_strings){0}) : NULL;
    if (breakage && !state->fit.breakage) {
        state->fit.breakage = sr_text_format(arena, "%s does not work: %s", state->title, breakage);
        SR_PUSH(arena, state->fit.gaps,
                (sr_gap){.brief = sr_text_format(arena, "a working scorep: %s", breakage)});
    } else if (reason && !breakage && sr_map_mark(arena, &state->seen, reason)) {
        const char *name = target->target->name;
        sr_gap gap = {.brief = sr_text_format(arena, "refuses %s: %s", arguments, reason),
                      .error = {.severity = SR_ERROR, .target = name}};
        gap.error.message =
            sr_text_format(arena,
                           "%s %s\n'%s' has those arguments, and 'scorep-rules explain' shows their "
                           "rules\nload another Score-P module, or change or drop the argument in a rule",
                           state->title, gap.brief, name);
        SR_PUSH(arena, state->fit.gaps, gap);
    }
}

/* The installation's own verdict, which also covers releases that the rules do not know. */
static void check_arguments(fitting *state, const sr_plan *plan) {
    SR_EACH(target, plan->targets) {
        SR_EACH(step, target->compiles) {
            check_step(state, target, step);
        }
        if (target->link) {
            check_step(state, target, target->link);
        }
    }
}

static void mark_fired_rules(const sr_session *session, const sr_evaluation *evaluation) {
    for (size_t rule = 0; rule < session->program->rules.count; rule++) {
        session->fired_rules[rule] |= evaluation->fired_rules[rule];
    }
}

sr_fit sr_fit_try(sr_arena *arena, const sr_session *session, sr_installation *installation) {
    fitting state = {.arena = session->arena, .installation = installation};
    sr_scorep_values values = {0};
    if (installation) {
        values =
            (sr_scorep_values){installation->version, sr_strings_join(arena, installation->components, ";"),
                               installation->prefix};
        state.title =
            sr_text_format(state.arena, "Score-P %s in %s", installation->version, installation->prefix);
    }
    SR_EACH(view, session->views) {
        sr_evaluation *evaluation = sr_evaluate(arena, *view, values);
        mark_fired_rules(session, evaluation);
        SR_PUSH(arena, state.fit.evaluations, evaluation);
        if (installation) {
            check_values(&state, evaluation);
            check_components(&state, evaluation);
        }
        state.fit.errors += evaluation->diagnostics.errors;
    }
    bool may_ask = installation && !state.refused_value;
    for (size_t i = 0; may_ask && state.fit.gaps.count == 0 && i < state.fit.evaluations.count; i++) {
        check_arguments(&state, &state.fit.evaluations.items[i]->plan);
    }
    return state.fit;
}

/* Configurations mostly say the same, and each thing is kept once. */
static void keep(sr_session *session, sr_installation *installation, sr_evaluations evaluations) {
    sr_map said = {0};
    session->installation = installation;
    session->evaluations = evaluations;
    SR_EACH(evaluation, evaluations) {
        SR_EACH(diagnostic, (*evaluation)->diagnostics.list) {
            if (evaluations.count == 1 ||
                sr_map_mark(
                    session->arena, &said,
                    sr_text_format(session->arena, "%s\n%s", diagnostic->target, diagnostic->message))) {
                sr_diagnostics_add(session->diagnostics, *diagnostic);
            }
        }
    }
}

/* Returns whether one fits without errors.
   One that fits but for errors of the rules is kept in `fallback`. */
static bool try_candidates(sr_session *session, sr_strings prefixes, sr_diagnostics *misfits,
                           sr_installation **fallback) {
    SR_EACH(prefix, prefixes) {
        sr_installation *installation =
            sr_installation_read(*prefix, &session->program->components, session->diagnostics);
        sr_fit fit = installation ? sr_fit_try(&session->evaluated, session, installation) : (sr_fit){0};
        if (installation && fit.gaps.count == 0 && fit.errors == 0) {
            keep(session, installation, fit.evaluations);
            return true;
        }
        *fallback = !*fallback && fit.gaps.count == 0 ? installation : *fallback;
        if (fit.breakage) {
            sr_diagnose(session->diagnostics, SR_WARNING, "%s", fit.breakage);
        }
        for (size_t i = 0; !fit.breakage && i < fit.gaps.count; i++) {
            sr_diagnostics_add(misfits, fit.gaps.items[i].error);
        }
        sr_arena_free(&session->evaluated);
    }
    return false;
}

bool sr_session_plan(sr_session *session) {
    sr_strings prefixes = {0};
    if (!sr_fit_candidates(session, &prefixes)) {
        return false;
    }
    sr_diagnostics misfits = {.arena = session->arena};
    sr_installation *fallback = NULL;
    if (try_candidates(session, prefixes, &misfits, &fallback)) {
        return true;
    }
    keep(session, fallback, sr_fit_try(&session->evaluated, session, fallback).evaluations);
    if (!fallback) {
        sr_diagnostics_add_all(session->diagnostics, &misfits);
    }
    if (!fallback && prefixes.count > 0 && misfits.list.count == 0) {
        sr_fail(session->diagnostics,
                "no usable Score-P; load another module, or give '--scorep none' for the documented answer");
    } else if (prefixes.count == 0 && session->request->scorep.count == 0) {
        sr_diagnose(
            session->diagnostics, SR_NOTE,
            "found no Score-P, so these are the documented arguments; load its module or give --scorep "
            "PREFIX to fit them to one");
    }
    return true;
}
