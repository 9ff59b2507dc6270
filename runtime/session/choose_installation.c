/* Choosing the installation. Rules can adapt the plan to an installation, so there is no one plan to hold the
   candidates against. The rules are evaluated anew for each candidate in turn, and the result is:

   1. the first candidate that has no gaps, whose plan has no errors, and that no rule avoids;
   2. or else, of those that have neither gaps nor errors, the one that is avoided least;
   3. or else one that has no gaps, with the errors of its plan, since those are what needs mending;
   4. or else no installation, with the plan that Score-P's manual gives, and one error about the candidate
      that has the fewest gaps.

   For example, a project uses CUDA, and the candidates are A, B and C. A lacks CUDA. B has it, but a site's
   `error` rule forbids its version. C has it too, and is chosen. Without C, the user would get B and the
   site's error. With only A, the user would be told that A lacks CUDA.

   Dry runs start programs, so a candidate gets them only when it is about to be chosen. For the same reason
   of speed, one that is like an earlier candidate is at first only estimated. */
#include "runtime/session/candidate_walk.h"
#include "runtime/session/estimate.h"
#include "runtime/system/quote.h"

/* A candidate, and what is known of it. */
typedef struct {
    sr_installation *installation;
    sr_fit fit;
    bool is_estimate; /* The fit comes from sr_estimates_predict. */
} rival;

typedef SR_VECTOR(rival) rivals;

typedef struct {
    sr_session *session;
    sr_candidate_walk walk;
    rivals others; /* These have been passed over, in the order of the walk. */
    sr_estimates estimates;
    /* Only one candidate's evaluations are in memory at a time, and they are this one's. */
    const sr_installation *evaluated;
} choice;

/* Gives the candidate a true fit whose evaluations are in memory, unless it has one. */
static void evaluate(choice *state, rival *candidate) {
    if (state->evaluated == candidate->installation) {
        return;
    }
    sr_arena_free(&state->session->evaluation_arena);
    candidate->fit = sr_fit_evaluate(state->session, candidate->installation);
    candidate->is_estimate = false;
    state->evaluated = candidate->installation;
    sr_estimates_learn(&state->estimates, state->session, candidate->installation, &candidate->fit);
}

/* Makes the evaluations the session's result, and reports their messages. Configurations mostly give the same
   messages, so with several of them each message is reported once. */
static void adopt(sr_session *session, sr_installation *installation, sr_evaluations evaluations) {
    session->installation = installation;
    session->evaluations = evaluations;
    if (evaluations.count == 1) {
        sr_diagnostics_add_all(session->diagnostics, &evaluations.items[0]->diagnostics);
        return;
    }
    sr_map reported = {0};
    SR_EACH(evaluation, evaluations) {
        SR_EACH(diagnostic, (*evaluation)->diagnostics.list) {
            const char *key =
                sr_text_format(session->arena, "%s\n%s", diagnostic->target, diagnostic->message);
            if (sr_map_mark(session->arena, &reported, key)) {
                sr_diagnostics_add(session->diagnostics, *diagnostic);
            }
        }
    }
}

/* Makes the dry runs for a candidate that has just been evaluated, and adopts it if it passes them. The
   warning about a broken installation is reported whichever is chosen in the end. */
static bool confirm(sr_session *session, rival *candidate) {
    sr_fit_check_arguments(session, candidate->installation, &candidate->fit);
    if (candidate->fit.gaps.count == 0) {
        adopt(session, candidate->installation, candidate->fit.evaluations);
        return true;
    }
    SR_EACH(gap, candidate->fit.gaps) {
        if (gap->is_breakage) {
            sr_diagnose(session->diagnostics, SR_WARNING, "%s %s",
                        sr_installation_title(session->arena, candidate->installation), gap->statement);
        }
    }
    return false;
}

static bool is_broken(const rival *candidate) {
    return candidate->fit.gaps.count > 0 && candidate->fit.gaps.items[0].is_breakage;
}

static bool is_nearer(const sr_fit *left, const sr_fit *right) {
    if (left->gaps.count != right->gaps.count) {
        return left->gaps.count < right->gaps.count;
    }
    if ((left->plan_errors == 0) != (right->plan_errors == 0)) {
        return left->plan_errors == 0;
    }
    return sr_avoidances_are_lighter(left->avoidances, right->avoidances);
}

/* Returns the first of the working rivals that come nearest to fitting, or NULL if there is none. */
static rival *find_nearest(rivals others) {
    rival *nearest = NULL;
    SR_EACH(other, others) {
        if (!is_broken(other) && (!nearest || is_nearer(&other->fit, &nearest->fit))) {
            nearest = other;
        }
    }
    return nearest;
}

static bool is_flawless(const sr_fit *fit) {
    return fit->gaps.count == 0 && fit->plan_errors == 0 && fit->avoidances.count == 0;
}

/* Adopts the first candidate against which nothing speaks. Those before it are added to `others`. */
static bool choose_flawless(choice *state) {
    sr_session *session = state->session;
    sr_candidate_walk *walk = &state->walk;
    for (sr_installation *next = sr_candidate_walk_next(walk); next; next = sr_candidate_walk_next(walk)) {
        rival candidate = {.installation = next};
        candidate.is_estimate = sr_estimates_predict(&state->estimates, session, next, &candidate.fit);
        if (!candidate.is_estimate || is_flawless(&candidate.fit)) {
            evaluate(state, &candidate);
        }
        if (is_flawless(&candidate.fit) && confirm(session, &candidate)) {
            return true;
        }
        SR_PUSH(session->arena, state->others, candidate);
    }
    return false;
}

/* Adopts the best of the rivals that have no gaps. A dry run may yet find one, and the next best is tried.
   If none is left, the nearest has a true fit, from which its gaps can be reported. */
static bool choose_best_rival(choice *state) {
    rival *best = find_nearest(state->others);
    while (best && (best->is_estimate || best->fit.gaps.count == 0)) {
        evaluate(state, best);
        if (best->fit.gaps.count == 0 && confirm(state->session, best)) {
            return true;
        }
        best = find_nearest(state->others);
    }
    return false;
}

/* Returns why a rival was passed over, as a phrase that follows its title. */
static const char *describe_flaw(sr_arena *arena, const sr_fit *fit) {
    if (fit->gaps.count > 0) {
        return fit->gaps.items[0].statement;
    }
    if (fit->plan_errors > 0 || fit->avoidances.count == 0) {
        return "has errors in its plan";
    }
    return sr_text_format(arena, "is avoided: %s", sr_avoidance_describe(arena, &fit->avoidances.items[0]));
}

/* A user who has loaded one Score-P would not expect a plan for another, and so is told why and what to
   load. */
static void report_switch(sr_session *session, rivals others) {
    const sr_installation *chosen = session->installation;
    if (!chosen->is_catalogued || others.count == 0 || others.items[0].installation->is_catalogued) {
        return;
    }
    sr_arena *arena = session->arena;
    const char *advice = "";
    if (chosen->module) {
        advice =
            sr_text_format(arena, "; switch to it with: %s", sr_quote_module_load(arena, chosen->module));
    }
    sr_diagnose(session->diagnostics, SR_NOTE, "the loaded %s %s\nso this plan is for %s%s",
                sr_installation_title(arena, others.items[0].installation),
                describe_flaw(arena, &others.items[0].fit), sr_installation_title(arena, chosen), advice);
}

/* Returns the last line of the error that no installation fits. */
static const char *advise_on_others(const sr_candidate_walk *walk, const sr_installation *nearest,
                                    size_t candidate_count) {
    bool could_use_catalogue = walk->catalogue.count > 0 && !nearest->saved_summary;
    if (could_use_catalogue && walk->session->request->scorep.count > 0) {
        return "leave --scorep out to choose among all that the site has";
    }
    if (candidate_count > 1) {
        return "'scorep-rules find' with the same arguments shows what each of them lacks";
    }
    if (could_use_catalogue) {
        return "the site's catalogue has no other";
    }
    return "load another Score-P module if there is one";
}

/* Reports one error, with all that the nearest candidate lacks. Its target and rule are those of the first
   gap. */
static void report_nearest(sr_session *session, const sr_candidate_walk *walk, rival *nearest,
                           size_t candidate_count) {
    sr_arena *arena = session->arena;
    sr_installation *installation = nearest->installation;
    sr_candidate_walk_name_module(walk, installation);
    const char *title = sr_installation_title(arena, installation);
    if (installation->module) {
        title = sr_text_format(arena, "%s (module %s)", title, installation->module);
    }
    sr_buffer message = {.arena = arena};
    if (candidate_count > 1) {
        sr_buffer_print(&message, "no Score-P fits; the nearest of %zu is %s\n", candidate_count, title);
    } else {
        sr_buffer_print(&message, "%s does not fit\n", title);
    }
    SR_EACH(gap, nearest->fit.gaps) {
        sr_buffer_print(&message, "it %s\n    %s\n", gap->statement,
                        sr_text_replace(arena, gap->details, "\n", "\n    "));
    }
    sr_buffer_add(&message, advise_on_others(walk, installation, candidate_count));
    const sr_gap *first = &nearest->fit.gaps.items[0];
    sr_diagnostics_add(session->diagnostics, (sr_diagnostic){.severity = SR_ERROR,
                                                             .message = sr_buffer_text(&message),
                                                             .target = first->target,
                                                             .rule = first->rule});
}

/* Says why the session has no installation, unless the user has asked for none. */
static void report_no_installation(sr_session *session, const sr_candidate_walk *walk, rivals others) {
    rival *nearest = find_nearest(others);
    if (nearest) {
        report_nearest(session, walk, nearest, others.count);
    } else if (walk->tried > 0) {
        sr_fail(session->diagnostics,
                "no usable Score-P; load another module, or give '--scorep none' to plan without one");
    } else if (session->request->scorep.count == 0) {
        sr_diagnose(session->diagnostics, SR_NOTE,
                    "found no Score-P, so these arguments are not checked against an installation; load its "
                    "module, or give --scorep PREFIX");
    }
    sr_diagnostics_add_all(session->diagnostics, &walk->empty_notes);
}

bool sr_session_plan(sr_session *session) {
    choice state = {.session = session};
    if (!sr_candidate_walk_start(&state.walk, session)) {
        return false;
    }
    if (choose_flawless(&state) || choose_best_rival(&state)) {
        sr_candidate_walk_name_module(&state.walk, session->installation);
        report_switch(session, state.others);
        return true;
    }
    sr_arena_free(&session->evaluation_arena);
    adopt(session, NULL, sr_fit_evaluate(session, NULL).evaluations);
    report_no_installation(session, &state.walk, state.others);
    return true;
}
