#include "runtime/scorep/installation.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/scorep/ask.h"
#include "runtime/scorep/built_with.h"
#include "runtime/scorep/search.h"

/* What an installation keeps in order to answer later questions, and to answer each only once. */
struct sr_installation_details {
    sr_arena *arena;
    const sr_components *declared_components;
    const sr_compiler_tables *compiler_tables;
    sr_summary summary;
    sr_map compiler_mismatches; /* It maps a component with its compiler to a phrase, or to NULL. */
    sr_map refusals;            /* It maps joined arguments to the result of sr_installation_refuses. */
    /* This is set once `scorep` has hung or crashed. It then answers every dry run, without more waiting. */
    const char *dry_run_failure;
};

/* Returns what the program prints for the option. If it fails, returns NULL and says why in `*problem`. */
static const char *output_of(sr_arena *arena, const char *program, const char *option, const char **problem) {
    sr_outcome outcome = sr_ask_with_option(arena, program, option);
    if (!outcome.problem) {
        return outcome.output;
    }
    *problem = sr_text_format(arena, "'%s %s' %s", sr_path_name(program), option, outcome.problem);
    const char *reason = sr_ask_stated_reason(arena, &outcome);
    if (reason) {
        *problem = sr_text_format(arena, "%s: %s", *problem, reason);
    }
    return NULL;
}

/* Sets the installation's version. Returns NULL, or else a phrase that says what is wrong. */
static const char *read_version(sr_arena *arena, sr_installation *installation) {
    const char *problem = NULL;
    const char *output = output_of(arena, installation->config_program, "--version", &problem);
    if (!output) {
        return problem;
    }
    sr_strings words = sr_text_split(arena, output, " \t\n");
    SR_EACH(word, words) {
        if (isdigit((unsigned char)**word)) {
            installation->version = *word;
            return NULL;
        }
    }
    return "'scorep-config --version' printed no version";
}

/* Sets the installation's prefix and programs. They are where scorep-config says or, if the installation has
   been moved, beside scorep-config. Returns NULL, or else a phrase that says what is wrong. */
static const char *read_programs(sr_arena *arena, sr_installation *installation) {
    const char *problem = NULL;
    const char *output = output_of(arena, installation->config_program, "--prefix", &problem);
    if (!output) {
        return problem;
    }
    installation->prefix = sr_text_slice(arena, output, strcspn(output, "\n"));
    const char *folder = sr_path_join(arena, installation->prefix, "bin");
    if (*installation->prefix != '/' || !sr_file_exists(sr_path_join(arena, folder, "scorep"))) {
        folder = sr_path_parent(arena, installation->config_program);
        installation->prefix = sr_path_parent(arena, folder);
    }
    installation->scorep_program = sr_path_join(arena, folder, "scorep");
    installation->info_program = sr_path_join(arena, folder, "scorep-info");
    if (!sr_process_find(arena, installation->scorep_program)) {
        return sr_text_format(arena, "%s is missing or may not be run", installation->scorep_program);
    }
    return NULL;
}

static bool any_pattern_holds(sr_arena *arena, const sr_summary *summary, sr_strings patterns) {
    SR_EACH(pattern, patterns) {
        if (sr_summary_holds(arena, summary, *pattern)) {
            return true;
        }
    }
    return false;
}

/* Returns whether the summary satisfies every `line(...)` of the component's declaration. */
static bool summary_shows(sr_arena *arena, const sr_summary *summary, const sr_component *component) {
    SR_EACH(patterns, component->lines) {
        if (!any_pattern_holds(arena, summary, *patterns)) {
            return false;
        }
    }
    return true;
}

/* Sets the installation's summary and components. Returns NULL, or else a phrase that says what is wrong. */
static const char *read_components(sr_arena *arena, sr_installation *installation) {
    struct sr_installation_details *details = installation->details;
    const char *problem = NULL;
    const char *output = output_of(arena, installation->info_program, "config-summary", &problem);
    if (!output) {
        return problem;
    }
    details->summary = sr_summary_parse(arena, output);
    if (!sr_summary_find(arena, &details->summary, "Score-P*/*")) {
        return "'scorep-info config-summary' printed no summary";
    }
    SR_EACH(entry, details->declared_components->by_name.entries) {
        const sr_component *component = entry->value;
        bool is_family = sr_text_ends(component->name, "*");
        if (!is_family && summary_shows(arena, &details->summary, component)) {
            SR_PUSH(arena, installation->components, component->name);
            sr_strings_append(arena, &installation->components, component->aliases);
        }
    }
    sr_strings_sort_unique(&installation->components);
    return NULL;
}

/* Fills in every public field. Returns NULL, or else a phrase that says what is wrong. */
static const char *read_everything(sr_arena *arena, const char *prefix, sr_installation *installation) {
    installation->config_program = sr_search_config_program(arena, prefix);
    if (!installation->config_program) {
        return "it has no readable bin/scorep-config";
    }
    const char *problem = read_version(arena, installation);
    if (!problem) {
        problem = read_programs(arena, installation);
    }
    if (!problem) {
        problem = read_components(arena, installation);
    }
    return problem;
}

sr_installation *sr_installation_read(const char *prefix, const sr_components *components,
                                      const sr_compiler_tables *compiler_tables,
                                      sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_installation *installation = SR_NEW(arena, sr_installation);
    installation->details = SR_NEW(arena, struct sr_installation_details);
    *installation->details = (struct sr_installation_details){
        .arena = arena, .declared_components = components, .compiler_tables = compiler_tables};
    const char *problem = read_everything(arena, prefix, installation);
    if (problem) {
        sr_diagnose(diagnostics, SR_WARNING, "passing over the Score-P in %s: %s", prefix, problem);
        return NULL;
    }
    return installation;
}

/* Returns what the list knows about the compiler with this path. CMake's empty texts count as unknown. */
static sr_known_compiler compiler_with_path(sr_known_compilers compilers, const char *path) {
    sr_known_compiler found = {.path = path};
    SR_EACH(compiler, compilers) {
        if (sr_text_equal(compiler->path, path)) {
            found = *compiler;
        }
    }
    if (sr_text_equal(found.id, "")) {
        found.id = NULL;
    }
    if (sr_text_equal(found.version, "")) {
        found.version = NULL;
    }
    return found;
}

/* Returns NULL if the compiler in the name of `member` fits the installation, and otherwise the reason. The
   result is kept, since finding it may run several programs. */
static const char *compiler_mismatch(sr_installation *installation, const sr_component *family,
                                     const char *member, sr_known_compilers compilers) {
    struct sr_installation_details *details = installation->details;
    sr_arena *arena = details->arena;
    const char *path = member + strnlen(member, strlen(family->name) - strlen("*"));
    sr_known_compiler wanted = compiler_with_path(compilers, path);
    const char *key = sr_text_format(arena, "%s\n%s", member, sr_compiler_describe(arena, &wanted));
    if (!sr_map_find(&details->compiler_mismatches, key)) {
        sr_build_record record = {&details->summary, installation->config_program};
        const char *mismatch =
            sr_built_with_mismatch(arena, details->compiler_tables, record, family->compilers, wanted);
        sr_map_set(arena, &details->compiler_mismatches, key, mismatch);
    }
    return sr_map_get(&details->compiler_mismatches, key);
}

const char *sr_installation_lacks(sr_installation *installation, const char *component,
                                  sr_known_compilers compilers) {
    struct sr_installation_details *details = installation->details;
    sr_arena *arena = details->arena;
    const sr_component *declared = sr_components_find(details->declared_components, component);
    if (!declared) {
        sr_strings names = sr_components_names(arena, details->declared_components);
        return sr_text_format(arena, "%s: no rules file declares it%s", component,
                              sr_suggest_hint(arena, component, names));
    }
    bool is_family = sr_text_ends(declared->name, "*");
    if (!is_family && sr_strings_find(installation->components, component)) {
        return NULL;
    }
    if (!is_family || !summary_shows(arena, &details->summary, declared)) {
        return sr_text_copy(arena, component);
    }
    const char *mismatch = compiler_mismatch(installation, declared, component, compilers);
    if (!mismatch) {
        return NULL;
    }
    return sr_text_format(arena, "%s: %s", component, mismatch);
}

/* Asks `scorep` how it would compile a file with these arguments. Returns NULL, or why it would not. */
static const char *dry_run(sr_installation *installation, sr_strings arguments) {
    struct sr_installation_details *details = installation->details;
    sr_arena *arena = details->arena;
    if (details->dry_run_failure) {
        return details->dry_run_failure;
    }
    sr_strings words = {0};
    SR_PUSH(arena, words, "--dry-run");
    sr_strings_append(arena, &words, arguments);
    sr_strings_append(arena, &words, sr_text_split(arena, "cc -c x.c", " "));
    sr_outcome outcome = sr_ask_program(arena, installation->scorep_program, words);
    if (!outcome.problem) {
        return NULL;
    }
    if (outcome.status < 0) {
        details->dry_run_failure = sr_text_format(arena, "'scorep --dry-run' %s", outcome.problem);
        return details->dry_run_failure;
    }
    const char *reason = sr_ask_stated_reason(arena, &outcome);
    return reason ? reason : outcome.problem;
}

const char *sr_installation_refuses(sr_installation *installation, sr_strings arguments) {
    struct sr_installation_details *details = installation->details;
    const char *key = sr_strings_join(details->arena, arguments, "\n");
    if (!sr_map_find(&details->refusals, key)) {
        sr_map_set(details->arena, &details->refusals, key, dry_run(installation, arguments));
    }
    return sr_map_get(&details->refusals, key);
}
