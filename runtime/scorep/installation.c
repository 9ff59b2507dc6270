#include "runtime/scorep/installation.h"

#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/scorep/ask.h"
#include "runtime/scorep/built_with.h"
#include "runtime/scorep/remembered.h"
#include "runtime/scorep/search.h"

/* What an installation keeps in order to answer later questions, and to answer each only once. */
struct sr_installation_details {
    sr_arena *arena;
    const sr_components *declared_components;
    const sr_compiler_tables *compiler_tables;
    sr_description description;
    sr_summary summary;
    sr_map compiler_mismatches; /* It maps a component with its compiler to a phrase, or to NULL. */
    sr_map refusals;            /* It maps joined arguments to the result of sr_installation_refuses. */
    /* This is set once `scorep` has hung or crashed. It then answers every dry run, without more waiting. */
    const char *dry_run_failure;
};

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

static sr_strings components_in(sr_arena *arena, const sr_summary *summary, const sr_components *declared) {
    sr_strings components = {0};
    SR_EACH(entry, declared->by_name.entries) {
        const sr_component *component = entry->value;
        bool is_family = sr_text_ends(component->name, "*");
        if (!is_family && summary_shows(arena, summary, component)) {
            SR_PUSH(arena, components, component->name);
            sr_strings_append(arena, &components, component->aliases);
        }
    }
    sr_strings_sort_unique(&components);
    return components;
}

/* The first of an installation's answers. Each further one is a question to which it had no objection, after
   one of the two tags. */
enum { CONFIG_PROGRAM, PREFIX, LIBDIR, VERSION, PROGRAM_FOLDER, SUMMARY_TEXT, FIRST_QUESTION };
#define COMPILER_TAG "compiler "
#define ARGUMENTS_TAG "arguments "

static void add_accepted(sr_arena *arena, sr_strings *answers, const char *tag, const sr_map *objections) {
    SR_EACH(entry, objections->entries) {
        if (!entry->value) {
            SR_PUSH(arena, *answers, sr_text_format(arena, "%s%s", tag, entry->key));
        }
    }
}

sr_strings sr_installation_answers(const sr_installation *installation) {
    const struct sr_installation_details *details = installation->details;
    const char *first[FIRST_QUESTION] = {[CONFIG_PROGRAM] = installation->config_program,
                                         [PREFIX] = details->description.prefix,
                                         [LIBDIR] =
                                             details->description.libdir ? details->description.libdir : "",
                                         [VERSION] = details->description.version,
                                         [PROGRAM_FOLDER] = details->description.program_folder,
                                         [SUMMARY_TEXT] = details->description.summary_text};
    sr_strings answers = {0};
    sr_strings_append(details->arena, &answers, (sr_strings){.items = first, .count = FIRST_QUESTION});
    add_accepted(details->arena, &answers, COMPILER_TAG, &details->compiler_mismatches);
    add_accepted(details->arena, &answers, ARGUMENTS_TAG, &details->refusals);
    return answers;
}

static void recall_questions(struct sr_installation_details *details, sr_strings answers) {
    for (size_t i = FIRST_QUESTION; i < answers.count; i++) {
        const char *question = answers.items[i];
        if (sr_text_starts(question, COMPILER_TAG)) {
            sr_map_enter(details->arena, &details->compiler_mismatches, question + strlen(COMPILER_TAG));
        } else if (sr_text_starts(question, ARGUMENTS_TAG)) {
            sr_map_enter(details->arena, &details->refusals, question + strlen(ARGUMENTS_TAG));
        }
    }
}

/* Finds out what is at the place, and sets `config_program` or `saved_summary` to match. Returns NULL, or
   else a phrase that says what is wrong. */
static const char *describe(sr_arena *arena, const char *place, sr_installation *installation,
                            sr_description *description) {
    const char *config_program = sr_search_config_program(arena, place);
    bool is_program = config_program && sr_process_find(arena, sr_path_join(arena, ".", place));
    if (!is_program && !sr_file_is_directory(place)) {
        installation->saved_summary = place;
        return sr_description_read_saved(arena, place, description);
    }
    if (!config_program) {
        return "it has no readable bin/scorep-config";
    }
    installation->config_program = config_program;
    if (installation->is_catalogued) {
        return sr_remembered_ask(arena, config_program, description);
    }
    return sr_description_ask(arena, config_program, description);
}

sr_installation *sr_installation_read(sr_place place, const sr_components *components,
                                      const sr_compiler_tables *compiler_tables,
                                      sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_installation *installation = SR_NEW(arena, sr_installation);
    installation->module = place.module;
    installation->is_catalogued = place.is_catalogued;
    sr_description description = {0};
    const char *problem = NULL;
    if (place.answers.count >= FIRST_QUESTION) {
        const char *const *said = place.answers.items;
        installation->config_program = said[CONFIG_PROGRAM];
        description = (sr_description){.prefix = said[PREFIX],
                                       .version = said[VERSION],
                                       .program_folder = said[PROGRAM_FOLDER],
                                       .summary_text = said[SUMMARY_TEXT]};
        if (*said[LIBDIR]) {
            description.libdir = said[LIBDIR];
        }
    } else {
        problem = describe(arena, place.path, installation, &description);
    }
    if (problem) {
        sr_diagnose(diagnostics, SR_WARNING, "passing over the Score-P in %s: %s", place.path, problem);
        return NULL;
    }
    installation->prefix = description.prefix;
    installation->libdir = description.libdir;
    installation->version = description.version;
    if (description.program_folder) {
        installation->scorep_program = sr_path_join(arena, description.program_folder, "scorep");
        installation->info_program = sr_path_join(arena, description.program_folder, "scorep-info");
    }
    installation->details = SR_NEW(arena, struct sr_installation_details);
    *installation->details =
        (struct sr_installation_details){.arena = arena,
                                         .declared_components = components,
                                         .compiler_tables = compiler_tables,
                                         .description = description,
                                         .summary = sr_summary_parse(arena, description.summary_text)};
    recall_questions(installation->details, place.answers);
    installation->components = components_in(arena, &installation->details->summary, components);
    return installation;
}

const char *sr_installation_title(sr_arena *arena, const sr_installation *installation) {
    if (installation->saved_summary) {
        return sr_text_format(arena, "Score-P %s as saved in %s", installation->version,
                              installation->saved_summary);
    }
    return sr_text_format(arena, "Score-P %s in %s", installation->version, installation->prefix);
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
    if (installation->saved_summary) {
        return NULL;
    }
    const char *key = sr_strings_join(details->arena, arguments, "\n");
    if (!sr_map_find(&details->refusals, key)) {
        sr_map_set(details->arena, &details->refusals, key, dry_run(installation, arguments));
    }
    return sr_map_get(&details->refusals, key);
}
