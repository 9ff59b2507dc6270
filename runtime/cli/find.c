/* `find` lists the Score-P installations, and what each lacks of a version, of components and of a build's
   plan. FindScoreP.cmake leaves its choice to this command. */
#include <string.h>

#include "runtime/cli/command.h"
#include "runtime/report/candidates.h"
#include "runtime/scorep/range.h"
#include "runtime/session/candidate_walk.h"
#include "runtime/session/fit.h"

enum { TEXT, JSON, CMAKE };

static const sr_cli_option version_option = {
    .name = "version",
    .value_name = "RANGE",
    .help = "a least version, or a range such as '8...<10'",
};
static const sr_cli_option components_option = {
    .name = "components",
    .value_name = "A,B",
    .help = "components that it must have",
};
static const sr_cli_option optional_option = {
    .name = "optional",
    .value_name = "A,B",
    .help = "further components to report, such as compilers",
};
static const sr_cli_option format_option = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "text (the default), json or cmake",
    .choices = {[TEXT] = "text", [JSON] = "json", [CMAKE] = "cmake"},
};

/* What every candidate is judged by. */
typedef struct {
    const char *version; /* It is the value of --version, or NULL. */
    sr_range range;      /* It is what `version` means. */
    sr_strings required_components;
    sr_strings reported_components; /* These are the required, the optional and the declared ones, sorted. */
    bool has_input;                 /* A build was named, whose plan the candidate must fit. */
} criteria;

/* Returns whether the comma between two pieces of a list is part of a compiler's path, as it is in
   "COMPILER_C99_/opt/a,b/cc". After a path, only a piece with two capitals in a row starts a new name. */
static bool continues_path(const char *before, const char *after) {
    return strchr(before, '/') && !sr_text_like(after, "*[A-Z][A-Z]*");
}

/* Adds the components in a list that has commas or semicolons between them. */
static void split_components(sr_arena *arena, const char *list, sr_strings *components) {
    sr_strings pieces = sr_text_split(arena, list, ",;");
    size_t next = 0;
    while (next < pieces.count) {
        const char *name = pieces.items[next++];
        while (next < pieces.count && continues_path(name, pieces.items[next])) {
            name = sr_text_format(arena, "%s,%s", name, pieces.items[next++]);
        }
        SR_PUSH(arena, *components, name + strspn(name, " "));
    }
}

static sr_strings components_given_by(sr_arena *arena, const sr_command_line *line,
                                      const sr_cli_option *option) {
    sr_strings components = {0};
    sr_strings lists = sr_cli_values(arena, line, option);
    SR_EACH(list, lists) {
        split_components(arena, *list, &components);
    }
    return components;
}

/* Fills in both lists of components. The session's rules must have been compiled. */
static void list_components(const sr_invocation *invocation, criteria *wanted) {
    sr_arena *arena = invocation->session.arena;
    wanted->required_components = components_given_by(arena, &invocation->line, &components_option);
    sr_strings reported = components_given_by(arena, &invocation->line, &optional_option);
    sr_strings_append(arena, &reported, wanted->required_components);
    sr_strings declared = sr_components_names(arena, &invocation->session.program->components);
    SR_EACH(name, declared) {
        bool is_family = sr_text_ends(*name, "*");
        if (!is_family) {
            SR_PUSH(arena, reported, *name);
        }
    }
    sr_strings_sort_unique(&reported);
    wanted->reported_components = reported;
}

static void judge_version(sr_arena *arena, const criteria *wanted, sr_candidate *candidate) {
    if (!wanted->version || sr_range_holds(&wanted->range, candidate->installation->version)) {
        return;
    }
    const char *lack = sr_text_format(arena, "version %s", wanted->version);
    if (!wanted->range.highest) {
        lack = sr_text_format(arena, "%s or later", lack);
    }
    SR_PUSH(arena, candidate->lacks, lack);
}

static void judge_components(sr_arena *arena, const criteria *wanted, sr_installation *installation,
                             sr_candidate *candidate) {
    SR_EACH(component, wanted->reported_components) {
        const char *lack = sr_installation_lacks(installation, *component, (sr_known_compilers){0});
        if (!lack) {
            SR_PUSH(arena, candidate->present, *component);
            continue;
        }
        SR_PUSH(arena, candidate->absent, *component);
        if (sr_strings_have(wanted->required_components, *component)) {
            SR_PUSH(arena, candidate->lacks, lack);
        }
    }
}

/* Returns the message of the first error in any of the evaluations, or NULL. */
static const char *first_error(sr_evaluations evaluations) {
    SR_EACH(evaluation, evaluations) {
        SR_EACH(diagnostic, (*evaluation)->diagnostics.list) {
            if (diagnostic->severity == SR_ERROR) {
                return diagnostic->message;
            }
        }
    }
    return NULL;
}

/* Adds what the installation lacks for the build's plan. An error in the plan counts too, so that `find`
   prefers the same installation as `run` does. */
static void judge_plan(sr_session *session, sr_installation *installation, sr_candidate *candidate) {
    sr_arena *arena = session->arena;
    sr_fit fit = sr_fit_evaluate(session, installation);
    sr_fit_check_arguments(session, installation, &fit);
    candidate->avoidances = fit.avoidances;
    SR_EACH(gap, fit.gaps) {
        if (!sr_strings_have(candidate->lacks, gap->brief)) {
            SR_PUSH(arena, candidate->lacks, gap->brief);
        }
    }
    const char *error = first_error(fit.evaluations);
    if (error) {
        int first_line_length = (int)strcspn(error, "\n");
        SR_PUSH(arena, candidate->lacks,
                sr_text_format(arena, "a plan without errors: %.*s", first_line_length, error));
    }
    sr_arena_free(&session->evaluation_arena);
}

static sr_candidates judge_all(sr_session *session, const criteria *wanted, sr_candidate_walk *walk) {
    sr_candidates candidates = {0};
    for (sr_installation *installation = sr_candidate_walk_next(walk); installation;
         installation = sr_candidate_walk_next(walk)) {
        sr_candidate_walk_name_module(walk, installation);
        sr_candidate candidate = {.installation = installation};
        judge_version(session->arena, wanted, &candidate);
        judge_components(session->arena, wanted, installation, &candidate);
        if (wanted->has_input) {
            judge_plan(session, installation, &candidate);
        }
        SR_PUSH(session->arena, candidates, candidate);
    }
    return candidates;
}

/* Opens the input if there is one. Otherwise it only compiles the rules, for their declarations. */
static bool prepare_session(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    if (invocation->line.operands.count > 0) {
        const char *input = sr_invocation_prepare_input(invocation, invocation->line.operands.items[0]);
        return input && sr_session_open(session, input);
    }
    if (session->request->config || session->request->plan.targets.count > 0) {
        return sr_fail(session->diagnostics, "--target and --config need a build directory or a model file");
    }
    sr_session_list_layers(session);
    return sr_session_compile(session);
}

/* Returns false if the format cannot hold the candidates, which has then been reported. */
static bool write_candidates(sr_invocation *invocation, const criteria *wanted, sr_candidates candidates,
                             size_t format) {
    sr_buffer out = {.arena = invocation->session.arena};
    if (format == TEXT) {
        bool has_criteria = wanted->version || wanted->required_components.count > 0 || wanted->has_input;
        sr_candidates_write_text(&out, candidates, has_criteria);
    } else if (format == JSON) {
        sr_candidates_write_json(&out, candidates);
    } else if (!sr_candidates_write_cmake(&out, candidates, invocation->session.diagnostics)) {
        return false;
    }
    invocation->out = out;
    invocation->out_is_data = format != TEXT;
    return true;
}

static void report_no_fit(sr_diagnostics *diagnostics, const criteria *wanted,
                          const sr_candidate_walk *walk) {
    sr_buffer message = {.arena = diagnostics->arena};
    sr_buffer_add(&message, "no Score-P fits");
    if (walk->catalogue.count == 0) {
        sr_buffer_add(&message, "; load another module if there is one");
    }
    if (wanted->has_input) {
        sr_buffer_add(&message, "; 'scorep-rules run' names the rules that need this");
    }
    sr_fail(diagnostics, "%s", sr_buffer_text(&message));
}

static sr_exit_status find(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    sr_diagnostics *diagnostics = session->diagnostics;
    const sr_command_line *line = &invocation->line;
    size_t format = TEXT;
    if (!sr_cli_choice(line, &format_option, &format, diagnostics)) {
        return SR_UNUSABLE;
    }
    criteria wanted = {.version = sr_cli_value(line, &version_option), .has_input = line->operands.count > 0};
    if (wanted.version && !sr_range_parse(wanted.version, &wanted.range, diagnostics)) {
        return SR_UNUSABLE;
    }
    sr_candidate_walk walk;
    if (!prepare_session(invocation) || !sr_candidate_walk_start(&walk, session)) {
        return SR_UNUSABLE;
    }
    list_components(invocation, &wanted);
    sr_candidates candidates = judge_all(session, &wanted, &walk);
    sr_diagnostics_add_all(diagnostics, &walk.empty_notes);
    if (!write_candidates(invocation, &wanted, candidates, format)) {
        return SR_UNUSABLE;
    }

    const sr_candidate *best = sr_candidates_best(candidates);
    if (!best) {
        sr_fail(diagnostics, "found no %sScore-P; load its module, set ScoreP_ROOT, or give --scorep PREFIX",
                walk.tried > 0 ? "usable " : "");
        return SR_ANSWER_IS_NO;
    }
    if (best->lacks.count == 0) {
        return SR_DONE;
    }
    /* The other formats are read by programs, which word a failure themselves. */
    if (format == TEXT) {
        report_no_fit(diagnostics, &wanted, &walk);
    }
    return SR_ANSWER_IS_NO;
}

const sr_cli_command sr_cli_find = {
    .name = "find",
    .summary = "List Score-P installations and what each lacks",
    .operands = "[INPUT]",
    .min_operands = 0,
    .max_operands = 1,
    .own_options = {&version_option, &components_option, &optional_option, &format_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = find,
};
