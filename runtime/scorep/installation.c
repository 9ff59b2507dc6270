#include "runtime/scorep/installation.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/scorep/state.h"

/* Returns the output, or NULL and the reason in `*problem`. */
static const char *answer_of(sr_arena *arena, const char *program, const char *argument,
                             const char **problem) {
    sr_outcome outcome = sr_scorep_ask_one(arena, program, argument);
    if (!outcome.problem) {
        return outcome.output;
    }
    const char *reason = sr_scorep_reason(arena, &outcome);
    *problem = sr_text_format(arena, "'%s %s' %s%s", sr_path_name(program), argument, outcome.problem,
                              reason == outcome.problem ? "" : sr_text_format(arena, ": %s", reason));
    return NULL;
}

/* Each read_ function returns NULL, or what is wrong. */
static const char *read_version(sr_arena *arena, sr_installation *installation) {
    const char *problem = NULL;
    const char *answer = answer_of(arena, installation->config_program, "--version", &problem);
    sr_strings words = sr_text_split(arena, answer, " \t\n");
    SR_EACH(word, words) {
        if (isdigit((unsigned char)**word)) {
            installation->version = *word;
            return NULL;
        }
    }
    return problem ? problem : "'scorep-config --version' printed no version";
}

/* The programs are below the prefix that it reports or, if it has been moved, beside scorep-config. */
static const char *read_programs(sr_arena *arena, sr_installation *installation) {
    const char *problem = NULL;
    const char *answer = answer_of(arena, installation->config_program, "--prefix", &problem);
    if (!answer) {
        return problem;
    }
    installation->prefix = sr_text_slice(arena, answer, strcspn(answer, "\n"));
    const char *folder = sr_path_join(arena, installation->prefix, "bin");
    if (*installation->prefix != '/' || !sr_file_exists(sr_path_join(arena, folder, "scorep"))) {
        folder = sr_path_parent(arena, installation->config_program);
        installation->prefix = sr_path_parent(arena, folder);
    }
    installation->scorep_program = sr_path_join(arena, folder, "scorep");
    installation->info_program = sr_path_join(arena, folder, "scorep-info");
    return sr_process_find(arena, installation->scorep_program)
               ? NULL
               : sr_text_format(arena, "%s is missing or may not be run", installation->scorep_program);
}

static bool is_shown(struct sr_installation_state *state, const sr_component *component) {
    SR_EACH(patterns, component->lines) {
        bool holds = false;
        SR_EACH(pattern, *patterns) {
            holds = holds || sr_summary_holds(state->arena, &state->summary, *pattern);
        }
        if (!holds) {
            return false;
        }
    }
    return true;
}

static const char *read_components(sr_arena *arena, sr_installation *installation) {
    struct sr_installation_state *state = installation->state;
    const char *problem = NULL;
    const char *answer = answer_of(arena, installation->info_program, "config-summary", &problem);
    if (!answer) {
        return problem;
    }
    state->summary = sr_summary_parse(arena, answer);
    if (!sr_summary_find(arena, &state->summary, "Score-P*/*")) {
        return "'scorep-info config-summary' printed no summary";
    }
    SR_EACH(entry, state->declared->by_name.entries) {
        const sr_component *component = entry->value;
        if (!sr_text_ends(component->name, "*") && is_shown(state, component)) {
            SR_PUSH(arena, installation->components, component->name);
            sr_strings_append(arena, &installation->components, component->aliases);
        }
    }
    sr_strings_sort_unique(&installation->components);
    return NULL;
}

sr_installation *sr_installation_read(const char *prefix, const sr_components *declared,
                                      sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_installation *installation = SR_NEW(arena, sr_installation);
    installation->state = SR_NEW(arena, struct sr_installation_state);
    *installation->state = (struct sr_installation_state){.arena = arena, .declared = declared};
    installation->config_program = sr_scorep_locate(arena, prefix);
    const char *problem = installation->config_program ? read_version(arena, installation)
                                                       : "it has no readable bin/scorep-config";
    problem = problem ? problem : read_programs(arena, installation);
    problem = problem ? problem : read_components(arena, installation);
    if (problem) {
        sr_diagnose(diagnostics, SR_WARNING, "passing over the Score-P in %s: %s", prefix, problem);
        return NULL;
    }
    return installation;
}

const char *sr_installation_lacks(sr_installation *installation, const char *component,
                                  sr_known_compilers compilers) {
    struct sr_installation_state *state = installation->state;
    const sr_component *declared = sr_components_find(state->declared, component);
    if (!declared) {
        sr_strings names = sr_components_names(state->arena, state->declared);
        return sr_text_format(state->arena, "no rules file declares it%s",
                              sr_suggest_hint(state->arena, component, names));
    }
    if (!sr_text_ends(declared->name, "*")) {
        return sr_strings_find(installation->components, component) ? NULL : "";
    }
    if (!is_shown(state, declared)) {
        return "";
    }
    sr_known_compiler wanted = {.path = component + strnlen(component, strlen(declared->name) - 1)};
    SR_EACH(compiler, compilers) {
        wanted = sr_text_equal(compiler->path, wanted.path) ? *compiler : wanted;
    }
    const char *key = sr_text_format(state->arena, "%s\n%s\n%s", component, wanted.id ? wanted.id : "",
                                     wanted.version ? wanted.version : "");
    if (!sr_map_find(&state->lacks, key)) {
        sr_map_set(state->arena, &state->lacks, key,
                   sr_scorep_misfit(installation, declared->compilers, wanted));
    }
    return sr_map_get(&state->lacks, key);
}

static const char *dry_run(sr_installation *installation, sr_strings arguments) {
    static const char *const compile[] = {"cc", "-c", "x.c"};
    struct sr_installation_state *state = installation->state;
    sr_strings command = {0};
    SR_PUSH(state->arena, command, "--dry-run");
    sr_strings_append(state->arena, &command, arguments);
    for (size_t i = 0; i < SR_COUNT(compile); i++) {
        SR_PUSH(state->arena, command, compile[i]);
    }
    sr_outcome outcome = sr_scorep_ask(state->arena, installation->scorep_program, command);
    if (outcome.status < 0) {
        state->silence = sr_text_format(state->arena, "'scorep --dry-run' %s", outcome.problem);
        return state->silence;
    }
    return outcome.problem ? sr_scorep_reason(state->arena, &outcome) : NULL;
}

const char *sr_installation_refuses(sr_installation *installation, sr_strings arguments) {
    struct sr_installation_state *state = installation->state;
    const char *key = sr_strings_join(state->arena, arguments, "\n");
    if (!sr_map_find(&state->refusals, key)) {
        sr_map_set(state->arena, &state->refusals, key,
                   state->silence ? state->silence : dry_run(installation, arguments));
    }
    return sr_map_get(&state->refusals, key);
}
