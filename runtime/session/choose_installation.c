/* Choosing the installation. Rules can adapt the plan to an installation, so there is no one plan to hold the
   candidates against. The rules are evaluated anew for each candidate in turn, and the result is:

   1. the first candidate that has no gaps, and whose plan has no errors;
   2. or else the first that has no gaps, with the errors of its plan, since those are what needs mending;
   3. or else no installation, with the plan that Score-P's manual gives, and the gaps of every candidate as
      errors.

   For example, a project uses CUDA, and the candidates are A, B and C. A lacks CUDA. B has it, but a site's
   `error` rule forbids its version. C has it too, and is chosen without a word about A or B. Without C, the
   user would get B and the site's error. With only A, the user would be told that A lacks CUDA. */
#include "runtime/session/choose_installation.h"

#include "lang/support/file.h"
#include "runtime/scorep/search.h"
#include "runtime/session/fit.h"

bool sr_session_list_candidates(const sr_session *session, sr_strings *prefixes) {
    sr_strings given = session->request->scorep;
    if (given.count == 0) {
        *prefixes = sr_search_environment(session->diagnostics);
        return true;
    }
    if (sr_strings_have(given, "none")) {
        if (given.count > 1) {
            return sr_fail(session->diagnostics, "'--scorep none' cannot stand beside another --scorep");
        }
        *prefixes = (sr_strings){0};
        return true;
    }
    SR_EACH(prefix, given) {
        if (!sr_file_exists(*prefix)) {
            return sr_fail(session->diagnostics, "--scorep names '%s', which does not exist", *prefix);
        }
    }
    *prefixes = given;
    return true;
}

sr_installation *sr_session_read_candidate(const sr_session *session, const char *prefix) {
    const sr_program *program = session->program;
    return sr_installation_read(prefix, &program->components, &program->compiler_tables,
                                session->diagnostics);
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

/* What is remembered of the candidates that were passed over, in case no better one follows. */
typedef struct {
    sr_installation *first_without_gaps;
    sr_diagnostics gap_errors;
} passed_over;

/* Adopts the installation and returns true if it has no gaps and its plan has no errors. Otherwise it records
   why in `others`. The warning about a broken installation is reported whichever is chosen in the end. */
static bool try_candidate(sr_session *session, sr_installation *installation, passed_over *others) {
    sr_fit fit = sr_fit_try(session, installation);
    if (fit.gaps.count == 0 && fit.plan_errors == 0) {
        adopt(session, installation, fit.evaluations);
        return true;
    }
    if (fit.gaps.count == 0 && !others->first_without_gaps) {
        others->first_without_gaps = installation;
    }
    SR_EACH(gap, fit.gaps) {
        if (gap->message.severity == SR_ERROR) {
            sr_diagnostics_add(&others->gap_errors, gap->message);
        } else {
            sr_diagnostics_add(session->diagnostics, gap->message);
        }
    }
    sr_arena_free(&session->evaluation_arena);
    return false;
}

/* Says why the session has no installation, unless the user has asked for none. */
static void report_no_installation(sr_session *session, sr_strings prefixes,
                                   const sr_diagnostics *gap_errors) {
    if (gap_errors->list.count > 0) {
        sr_diagnostics_add_all(session->diagnostics, gap_errors);
    } else if (prefixes.count > 0) {
        sr_fail(session->diagnostics,
                "no usable Score-P; load another module, or give '--scorep none' for the documented answer");
    } else if (session->request->scorep.count == 0) {
        sr_diagnose(
            session->diagnostics, SR_NOTE,
            "found no Score-P, so these are the documented arguments; load its module or give --scorep "
            "PREFIX to fit them to one");
    }
}

bool sr_session_plan(sr_session *session) {
    sr_strings prefixes = {0};
    if (!sr_session_list_candidates(session, &prefixes)) {
        return false;
    }
    passed_over others = {.gap_errors = {.arena = session->arena}};
    SR_EACH(prefix, prefixes) {
        sr_installation *installation = sr_session_read_candidate(session, *prefix);
        if (installation && try_candidate(session, installation, &others)) {
            return true;
        }
    }
    /* Only one candidate's evaluations are in memory at a time, so these have to be made again. */
    sr_installation *fallback = others.first_without_gaps;
    adopt(session, fallback, sr_fit_try(session, fallback).evaluations);
    if (!fallback) {
        report_no_installation(session, prefixes, &others.gap_errors);
    }
    return true;
}
