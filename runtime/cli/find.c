#include <string.h>

#include "runtime/cli/commands.h"
#include "runtime/report/candidates.h"
#include "runtime/scorep/range.h"
#include "runtime/session/fit.h"

/* What is asked of every candidate, besides the plan. */
typedef struct {
    sr_session *session;
    const char *version; /* As typed, or NULL. */
    sr_range range;
    sr_strings required;
    sr_strings reported; /* The required, the optional and the declared components. */
} question;

static void add_listed(sr_arena *arena, sr_strings *components, sr_strings lists) {
    SR_EACH(list, lists) {
        sr_strings names = sr_text_split(arena, *list, ",;");
        SR_EACH(name, names) {
            /* A comma may also stand in a compiler's path. */
            const char **last = name > names.items ? &components->items[components->count - 1] : NULL;
            if (last && strchr(*last, '/') && !sr_text_like(*name, "*[A-Z][A-Z]*")) {
                *last = sr_text_format(arena, "%s,%s", *last, *name);
            } else {
                SR_PUSH(arena, *components, *name + strspn(*name, " "));
            }
        }
    }
}

static void list_components(question *asked, const sr_options *options) {
    sr_arena *arena = asked->session->arena;
    add_listed(arena, &asked->required, options->components);
    add_listed(arena, &asked->reported, options->components);
    add_listed(arena, &asked->reported, options->optional);
    sr_strings declared = sr_components_names(arena, &asked->session->program->components);
    SR_EACH(name, declared) {
        if (!sr_text_ends(*name, "*")) {
            SR_PUSH(arena, asked->reported, *name);
        }
    }
    sr_strings_sort_unique(&asked->reported);
}

static void judge_components(const question *asked, sr_installation *installation, sr_candidate *candidate) {
    sr_arena *arena = asked->session->arena;
    SR_EACH(component, asked->reported) {
        const char *detail = sr_installation_lacks(installation, *component, (sr_known_compilers){0});
        sr_strings *list = detail ? &candidate->absent : &candidate->present;
        SR_PUSH(arena, *list, *component);
        if (detail && sr_strings_have(asked->required, *component)) {
            SR_PUSH(arena, candidate->lacks,
                    sr_text_format(arena, "%s%s%s", *component, *detail ? ": " : "", detail));
        }
    }
}

/* As `run` does, so that both choose alike: a conflict or an `error` rule also rules a candidate out. */
static void judge_plan(sr_session *session, sr_installation *installation, sr_candidate *candidate) {
    sr_fit fit = sr_fit_try(&session->evaluated, session, installation);
    SR_EACH(gap, fit.gaps) {
        if (!sr_strings_have(candidate->lacks, gap->brief)) {
            SR_PUSH(session->arena, candidate->lacks, gap->brief);
        }
    }
    const char *error = NULL;
    SR_EACH(evaluation, fit.evaluations) {
        SR_EACH(diagnostic, (*evaluation)->diagnostics.list) {
            error = !error && diagnostic->severity == SR_ERROR ? diagnostic->message : error;
        }
    }
    if (error) {
        SR_PUSH(
            session->arena, candidate->lacks,
            sr_text_format(session->arena, "a plan without errors: %.*s", (int)strcspn(error, "\n"), error));
    }
    sr_arena_free(&session->evaluated);
}

static sr_candidate judge(const question *asked, sr_installation *installation) {
    sr_arena *arena = asked->session->arena;
    sr_candidate candidate = {.installation = installation};
    if (asked->version && !sr_range_holds(&asked->range, installation->version)) {
        SR_PUSH(
            arena, candidate.lacks,
            sr_text_format(arena, "version %s%s", asked->version, asked->range.highest ? "" : " or later"));
    }
    judge_components(asked, installation, &candidate);
    judge_plan(asked->session, installation, &candidate);
    return candidate;
}

static sr_candidates judge_all(const question *asked, sr_strings prefixes) {
    sr_session *session = asked->session;
    sr_candidates candidates = {0};
    sr_map seen = {0};
    SR_EACH(prefix, prefixes) {
        sr_installation *installation =
            sr_installation_read(*prefix, &session->program->components, session->diagnostics);
        if (installation && sr_map_mark(session->arena, &seen, installation->scorep_program)) {
            SR_PUSH(session->arena, candidates, judge(asked, installation));
        }
    }
    return candidates;
}

static bool open_session(sr_session *session, sr_strings operands) {
    if (operands.count > 0) {
        return sr_session_open(session, operands.items[0]);
    }
    if (session->request->config || session->request->plan.targets.count > 0) {
        return sr_fail(session->diagnostics, "--target and --config need a build directory or a model file");
    }
    sr_session_gather(session);
    return sr_session_compile(session);
}

sr_status sr_command_find(sr_call *call) {
    enum { TEXT, JSON, CMAKE };
    const sr_options *options = call->options;
    sr_diagnostics *diagnostics = call->session.diagnostics;
    question asked = {.session = &call->session, .version = options->version};
    sr_strings prefixes = {0};
    int format = sr_options_choose("--format", options->format, "text json cmake", diagnostics);
    if (format < 0 || (asked.version && !sr_range_parse(asked.version, &asked.range, diagnostics)) ||
        !sr_fit_candidates(asked.session, &prefixes) || !open_session(asked.session, options->operands)) {
        return SR_UNUSABLE;
    }
    list_components(&asked, options);
    sr_candidates candidates = judge_all(&asked, prefixes);
    call->out_is_data = format != TEXT;
    if (format == TEXT) {
        sr_candidates_write_text(&call->out, candidates,
                                 asked.version || asked.required.count > 0 || options->operands.count > 0);
    } else if (format == JSON) {
        sr_candidates_write_json(&call->out, candidates);
    } else if (!sr_candidates_write_cmake(&call->out, candidates, diagnostics)) {
        call->out = (sr_buffer){.arena = call->out.arena};
        return SR_UNUSABLE;
    }
    const sr_candidate *best = sr_candidates_best(candidates);
    if (!best) {
        sr_fail(diagnostics, "found no %sScore-P; load its module, set ScoreP_ROOT, or give --scorep PREFIX",
                prefixes.count > 0 ? "usable " : "");
    } else if (best->lacks.count > 0 && format == TEXT) {
        sr_fail(diagnostics, "no Score-P fits; load another module%s",
                options->operands.count > 0 ? ", or see 'scorep-rules run' for the rules that need this"
                                            : "");
    }
    return best && best->lacks.count == 0 ? SR_DONE : SR_ANSWER_IS_NO;
}
