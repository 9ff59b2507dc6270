#include "runtime/session/fit.h"

#include "runtime/launch/value.h"
#include "runtime/system/quote.h"

/* The state of checking one installation. Its maps are sets, which make sure that what many steps and
   configurations share is checked and reported only once. */
typedef struct {
    sr_arena *arena;
    sr_installation *installation;
    sr_map checked_components;
    sr_map checked_values;
    sr_map checked_argument_lists;
    sr_map reported_refusals;
    sr_fit *fit;
} fit_check;

typedef void step_check(fit_check *check, sr_evaluation *evaluation, const char *target,
                        const sr_planned_step *step);

static void check_each_step(fit_check *check, sr_evaluation *evaluation, step_check *check_step) {
    SR_EACH(target, evaluation->plan.targets) {
        SR_EACH(step, target->compiles) {
            check_step(check, evaluation, target->target->name, step);
        }
        if (target->link) {
            check_step(check, evaluation, target->target->name, target->link);
        }
    }
}

/* Looks for values that no Score-P can safely be given. Such a value is an error of the plan, and not a gap
   of this installation. */
static void check_values(fit_check *check, sr_evaluation *evaluation, const char *target,
                         const sr_planned_step *step) {
    sr_arena *arena = check->arena;
    SR_EACH(argument, step->arguments) {
        if (!*sr_launch_value_of(*argument) || !sr_map_mark(arena, &check->checked_values, *argument)) {
            continue;
        }
        bool is_path = sr_launch_is_value_of(arena, *argument, evaluation->plan.path_options);
        const char *absolute = sr_launch_make_absolute(arena, *argument, is_path);
        const char *refusal = sr_launch_refuses(arena, absolute, is_path);
        if (refusal) {
            sr_diagnostic error = {.severity = SR_ERROR, .target = target};
            error.message =
                sr_text_format(arena, "%s\n'%s' has that argument, and 'scorep-rules explain' shows its rule",
                               refusal, target);
            sr_diagnostics_add(&evaluation->diagnostics, error);
            check->fit->has_unsafe_value = true;
        }
    }
}

sr_known_compilers sr_fit_compilers_of(sr_arena *arena, const sr_model *model) {
    sr_known_compilers compilers = {0};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const sr_compiler *compiler = &model->compilers[language];
        if (compiler->path) {
            SR_PUSH(arena, compilers, (sr_known_compiler){compiler->path, compiler->id, compiler->version});
        }
    }
    return compilers;
}

/* Adds a gap for each component that the plan requires and the installation lacks. */
static void check_components(fit_check *check, const sr_evaluation *evaluation) {
    sr_arena *arena = check->arena;
    sr_known_compilers compilers = sr_fit_compilers_of(arena, evaluation->view->model);
    SR_EACH(component, evaluation->plan.components) {
        if (!sr_map_mark(arena, &check->checked_components, *component)) {
            continue;
        }
        const char *lack = sr_installation_lacks(check->installation, *component, compilers);
        if (lack) {
            SR_PUSH(arena, check->fit->gaps, sr_gap_of_component(arena, evaluation, *component, lack));
        }
    }
}

/* Adds a gap if the installation itself refuses the step's arguments. Asking it also covers releases of
   Score-P that the rules do not know. */
static void check_arguments(fit_check *check, sr_evaluation *evaluation, const char *target,
                            const sr_planned_step *step) {
    (void)evaluation;
    sr_arena *arena = check->arena;
    sr_installation *installation = check->installation;
    const char *arguments = sr_quote_command(arena, step->arguments);
    if (!sr_map_mark(arena, &check->checked_argument_lists, arguments)) {
        return;
    }
    const char *reason = sr_installation_refuses(installation, step->arguments);
    if (!reason) {
        return;
    }
    /* If it fails without any arguments too, then these are not to blame. */
    const char *breakage = sr_installation_refuses(installation, (sr_strings){0});
    if (breakage) {
        if (sr_map_mark(arena, &check->reported_refusals, breakage)) {
            SR_PUSH(arena, check->fit->gaps, sr_gap_of_breakage(arena, breakage));
        }
    } else if (sr_map_mark(arena, &check->reported_refusals, reason)) {
        SR_PUSH(arena, check->fit->gaps, sr_gap_of_arguments(arena, target, arguments, reason));
    }
}

/* Returns what the rules see as scorep.version, scorep.components and so on. */
static sr_scorep_values values_of(sr_arena *arena, const sr_installation *installation) {
    if (!installation) {
        return (sr_scorep_values){0};
    }
    return (sr_scorep_values){.version = installation->version,
                              .components = sr_strings_join(arena, installation->components, ";"),
                              .prefix = installation->prefix,
                              .libdir = installation->libdir};
}

sr_fit sr_fit_evaluate(sr_session *session, sr_installation *installation) {
    sr_arena *evaluation_arena = &session->evaluation_arena;
    sr_fit fit = {0};
    fit_check check = {.arena = session->arena, .installation = installation, .fit = &fit};
    sr_scorep_values values = values_of(evaluation_arena, installation);
    SR_EACH(view, session->views) {
        sr_evaluation *evaluation = sr_evaluate(evaluation_arena, *view, values);
        if (session->observe) {
            session->observe(session->observer, session, evaluation);
        }
        SR_PUSH(evaluation_arena, fit.evaluations, evaluation);
        if (installation) {
            check_each_step(&check, evaluation, check_values);
            check_components(&check, evaluation);
        }
        fit.plan_errors += evaluation->diagnostics.errors;
        SR_EACH(avoidance, evaluation->avoidances) {
            sr_avoidances_add(session->arena, &fit.avoidances, *avoidance);
        }
    }
    return fit;
}

void sr_fit_check_arguments(sr_session *session, sr_installation *installation, sr_fit *fit) {
    /* Even a dry run passes values to a shell, so Score-P must never see an unsafe one. */
    if (fit->has_unsafe_value) {
        return;
    }
    fit_check check = {.arena = session->arena, .installation = installation, .fit = fit};
    SR_EACH(evaluation, fit->evaluations) {
        if (fit->gaps.count == 0) {
            check_each_step(&check, *evaluation, check_arguments);
        }
    }
}
