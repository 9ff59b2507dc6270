#include "runtime/applied/surroundings.h"

#include <stdlib.h>
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/support/file.h"
#include "runtime/scorep/description.h"
#include "runtime/scorep/search.h"
#include "runtime/stored/plan.h"

/* Saves the session's files in `options`, by which it has listed them. Each of the options' rules has opened
   a layer, and those are the highest. */
static void save_files(const sr_session *session, sr_request *options) {
    sr_arena *arena = session->arena;
    uint32_t first_of_options = session->layers.next.layer + 1 - (uint32_t)options->rules.count;
    bool has_saved_layers = options->saved_layers.count > 0;
    SR_EACH(file, session->layers.files) {
        if (file->layer >= first_of_options) {
            sr_extra_rules *rules = &options->rules.items[file->layer - first_of_options];
            if (!rules->is_text && !rules->is_saved) {
                SR_PUSH(arena, rules->saved_files, *file);
            }
        } else if (!has_saved_layers && !sr_text_equal(file->kind, SR_PROJECT_LAYER)) {
            SR_PUSH(arena, options->saved_layers, *file);
        }
    }
    SR_EACH(rules, options->rules) {
        rules->is_saved = true;
    }
}

/* Returns each "env.NAME" that the program can read. */
static sr_strings environment_names(sr_arena *arena, const sr_program *program) {
    sr_strings names = {0};
    SR_EACH(instruction, program->code) {
        if (instruction->opcode == SR_OP_ENVIRONMENT) {
            sr_constant_add_spellings(arena, &program->texts.items[instruction->operand], &names);
        }
    }
    SR_EACH(entry, program->catalogue) {
        SR_EACH(piece, entry->pieces) {
            if (piece->is_environment) {
                SR_PUSH(arena, names, piece->text);
            }
        }
    }
    return names;
}

/* Only the variables that rules read are saved, since an environment may hold secrets. */
static void save_environment(sr_arena *arena, const sr_program *program, sr_applied_request *request) {
    sr_strings names = environment_names(arena, program);
    SR_EACH(name, names) {
        bool is_defined = sr_map_find(&request->options.plan.definitions, *name);
        if (!is_defined && !sr_map_find(&request->environment, *name)) {
            sr_map_set(arena, &request->environment, *name,
                       getenv(*name + strlen(SR_NAME_ENVIRONMENT_PREFIX)));
        }
    }
}

static sr_map definitions_with_environment(sr_arena *arena, const sr_applied_request *request) {
    sr_map all = {0};
    SR_EACH(entry, request->environment.entries) {
        if (entry->value) {
            sr_map_set(arena, &all, entry->key, entry->value);
        }
    }
    SR_EACH(entry, request->options.plan.definitions.entries) {
        sr_map_set(arena, &all, entry->key, entry->value);
    }
    return all;
}

bool sr_surroundings_compile(sr_session *session, sr_applied_request *request) {
    sr_arena *arena = session->arena;
    session->request = &request->options;
    sr_session_list_layers(session);
    if (!sr_session_compile(session)) {
        return false;
    }
    save_files(session, &request->options);
    save_environment(arena, session->program, request);
    sr_request *asked = SR_NEW(arena, sr_request);
    *asked = request->options;
    asked->plan.applying = true;
    asked->plan.ignores_environment = true;
    asked->plan.definitions = definitions_with_environment(arena, request);
    if (request->installation) {
        asked->scorep = (sr_strings){0};
        SR_PUSH(arena, asked->scorep, request->installation);
    }
    session->request = asked;
    return true;
}

static bool can_be_read_again(const sr_extra_rules *rules) {
    return !sr_text_starts(rules->argument, "/dev/") && !sr_text_starts(rules->argument, "/proc/") &&
           !sr_file_is_special(rules->argument);
}

void sr_surroundings_forget(sr_arena *arena, sr_applied_request *request) {
    request->options.saved_layers = (sr_saved_rules){0};
    size_t kept = 0;
    SR_EACH(rules, request->options.rules) {
        if (can_be_read_again(rules)) {
            rules->is_saved = false;
            rules->saved_files = (sr_saved_rules){0};
        }
        /* A deleted file leaves the plan, as one of the site's does. No option could take it out. */
        if (rules->is_saved || rules->is_text || sr_file_exists(rules->argument)) {
            request->options.rules.items[kept++] = *rules;
        }
    }
    request->options.rules.count = kept;
    request->environment = (sr_map){0};
    request->superbuild = NULL;
    if (request->installation) {
        request->options.offered_earlier = (sr_strings){0};
        SR_PUSH(arena, request->options.offered_earlier, request->installation);
    }
    request->installation = NULL;
}

/* Returns a map from the name of each file that the options come to, apart from a project's, to its text. */
static sr_map list_files(sr_arena *arena, sr_tree *tree, const sr_request *options) {
    sr_diagnostics unheard = {.arena = arena};
    sr_session session = {.arena = arena, .diagnostics = &unheard, .request = options, .tree = tree};
    sr_session_list_layers(&session);
    sr_map texts = {0};
    SR_EACH(file, session.layers.files) {
        if (file->shipped) {
            sr_buffer *all = SR_MAP_OBTAIN(arena, &texts, "the shipped set of rules", sr_buffer);
            all->arena = arena;
            sr_buffer_add(all, file->source->text);
        } else if (file->real_path && !sr_text_equal(file->kind, SR_PROJECT_LAYER)) {
            sr_buffer *text = SR_MAP_OBTAIN(arena, &texts, file->real_path, sr_buffer);
            text->arena = arena;
            sr_buffer_add(text, file->source->text);
        }
    }
    return texts;
}

static void compare_files(sr_arena *arena, const sr_map *saved, const sr_map *now, sr_strings *phrases) {
    SR_EACH(file, saved->entries) {
        const sr_buffer *text = sr_map_get(now, file->key);
        if (!text) {
            SR_PUSH(arena, *phrases, sr_text_format(arena, "%s is no longer among the rules", file->key));
        } else if (!sr_text_equal(sr_buffer_text(text), sr_buffer_text(file->value))) {
            SR_PUSH(arena, *phrases, sr_text_format(arena, "%s has changed", file->key));
        }
    }
    SR_EACH(file, now->entries) {
        if (!sr_map_find(saved, file->key)) {
            SR_PUSH(arena, *phrases, sr_text_format(arena, "%s is new among the rules", file->key));
        }
    }
}

static const char *describe_value(sr_arena *arena, const char *value) {
    if (!value) {
        return "unset";
    }
    return sr_text_format(arena, "'%s'", value);
}

sr_strings sr_surroundings_differences(sr_arena *arena, sr_tree *tree, const sr_applied_request *request) {
    sr_applied_request afresh = *request;
    memset(&afresh.options.rules, 0, sizeof afresh.options.rules);
    SR_EACH(rules, request->options.rules) {
        SR_PUSH(arena, afresh.options.rules, *rules);
    }
    sr_surroundings_forget(arena, &afresh);
    sr_map saved = list_files(arena, tree, &request->options);
    sr_map now = list_files(arena, tree, &afresh.options);
    sr_strings phrases = {0};
    compare_files(arena, &saved, &now, &phrases);
    SR_EACH(entry, request->environment.entries) {
        const char *value = NULL;
        if (sr_text_starts(entry->key, SR_NAME_ENVIRONMENT_PREFIX)) {
            value = getenv(entry->key + strlen(SR_NAME_ENVIRONMENT_PREFIX));
        }
        if (!sr_text_equal(value, entry->value)) {
            SR_PUSH(arena, phrases,
                    sr_text_format(arena, "%s was %s, and is now %s", entry->key,
                                   describe_value(arena, entry->value), describe_value(arena, value)));
        }
    }
    return phrases;
}

/* Returns the first installation that the environment offers, or NULL if it offers none or `config_program`.
 */
static const char *other_offer(sr_arena *arena, const char *config_program) {
    sr_diagnostics unheard = {.arena = arena};
    sr_strings offered = sr_search_environment(&unheard);
    SR_EACH(prefix, offered) {
        if (sr_text_equal(sr_search_config_program(arena, *prefix), config_program)) {
            return NULL;
        }
    }
    if (offered.count == 0) {
        return NULL;
    }
    return offered.items[0];
}

const char *sr_surroundings_other_installation(sr_arena *arena, const sr_applied_request *request,
                                               sr_table plan) {
    const char *prefix = sr_table_word(arena, plan, SR_PLAN_KEY_SCOREP_PREFIX);
    if (!prefix || !request->installation) {
        return NULL;
    }
    const char *config_program = sr_search_config_program(arena, request->installation);
    if (!config_program) {
        return sr_text_format(arena, "the Score-P in %s is gone", prefix);
    }
    sr_description description = {0};
    const char *problem = sr_description_ask(arena, config_program, &description);
    if (problem) {
        return sr_text_format(arena, "the Score-P in %s does not answer: %s", prefix, problem);
    }
    if (!sr_text_equal(description.version, sr_table_word(arena, plan, SR_PLAN_KEY_SCOREP_VERSION))) {
        return sr_text_format(arena, "the Score-P in %s is now %s", prefix, description.version);
    }
    const char *other = other_offer(arena, config_program);
    if (other && request->options.scorep.count == 0) {
        return sr_text_format(arena, "this environment offers the Score-P in %s; --scorep would choose it",
                              other);
    }
    return NULL;
}
