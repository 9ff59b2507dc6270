/* The request's file is a table of runtime/stored/table.h, with these keys:

       directory, config, no-std, targets, scorep, offered, installation, superbuild, related-trees
       definition/NAME      VALUE
       environment/NAME     VALUE, or no word if the variable was not set
       rules/N              FORM ARGUMENT DIRECTORY      one --rules, -e or short form
       file/N/M             see `file_words`             a saved file of rules/N
       layer/M              the same                     a saved file of a layer below the project's */
#include "runtime/applied/request.h"

#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/table.h"

enum { LARGEST_REQUEST = 256 << 20 };
enum rules_words { FORM, ARGUMENT, FOLDER, RULES_WORDS };
enum file_words { NAME, REAL_PATH, DIRECTORY, KIND, LAYER, SHIPPED, LEFT_OUT, TEXT, FILE_WORDS };

static const char *yes_or_no(bool value) {
    if (value) {
        return "yes";
    }
    return "no";
}

/* The numbers have one width, so that the keys sort in their order. */
static const char *numbered(sr_arena *arena, const char *prefix, size_t number) {
    return sr_text_format(arena, "%s%06zu", prefix, number);
}

static const char *files_prefix(sr_arena *arena, size_t rules_number) {
    return sr_text_format(arena, "%s/", numbered(arena, "file/", rules_number));
}

static void add_if_set(sr_table_draft *table, const char *key, const char *word) {
    if (word) {
        sr_table_add_word(table, key, word);
    }
}

static void add_map(sr_table_draft *table, const char *prefix, const sr_map *map) {
    SR_EACH(entry, map->entries) {
        sr_strings words = {0};
        if (entry->value) {
            SR_PUSH(table->arena, words, entry->value);
        }
        sr_table_add(table, sr_text_format(table->arena, "%s%s", prefix, entry->key), words);
    }
}

static void add_files(sr_table_draft *table, const char *prefix, sr_saved_rules files) {
    for (size_t i = 0; i < files.count; i++) {
        const sr_rules_file *file = &files.items[i];
        const char *words[FILE_WORDS] = {[NAME] = file->source->name,
                                         [REAL_PATH] = "",
                                         [DIRECTORY] = file->directory,
                                         [KIND] = file->kind,
                                         [LAYER] = sr_text_format(table->arena, "%u", file->layer),
                                         [SHIPPED] = yes_or_no(file->shipped),
                                         [LEFT_OUT] = yes_or_no(file->rules_left_out),
                                         [TEXT] = file->source->text};
        if (file->real_path) {
            words[REAL_PATH] = file->real_path;
        }
        sr_table_add(table, numbered(table->arena, prefix, i),
                     (sr_strings){.items = words, .count = FILE_WORDS});
    }
}

static const char *form_of(const sr_extra_rules *rules) {
    if (rules->is_short_form) {
        return "short";
    }
    if (rules->is_text) {
        return "text";
    }
    return "path";
}

const char *sr_applied_request_format(sr_arena *arena, const sr_applied_request *request) {
    const sr_request *options = &request->options;
    sr_table_draft table = {.arena = arena};
    sr_table_add_word(&table, "directory", request->directory);
    sr_table_add_word(&table, "no-std", yes_or_no(options->no_std));
    add_if_set(&table, "config", options->config);
    add_if_set(&table, "superbuild", request->superbuild);
    sr_table_add(&table, "targets", options->plan.targets);
    sr_table_add(&table, "scorep", options->scorep);
    sr_table_add(&table, "offered", options->offered_earlier);
    add_if_set(&table, "installation", request->installation);
    sr_table_add(&table, "related-trees", request->related_trees);
    add_map(&table, "definition/", &options->plan.definitions);
    add_map(&table, "environment/", &request->environment);
    add_files(&table, "layer/", options->saved_layers);
    for (size_t i = 0; i < options->rules.count; i++) {
        const sr_extra_rules *rules = &options->rules.items[i];
        const char *words[RULES_WORDS] = {form_of(rules), rules->argument, rules->directory};
        sr_table_add(&table, numbered(arena, "rules/", i),
                     (sr_strings){.items = words, .count = RULES_WORDS});
        add_files(&table, files_prefix(arena, i), rules->saved_files);
    }
    return sr_table_format(&table);
}

static sr_map read_map(sr_arena *arena, sr_table table, const char *prefix) {
    sr_map map = {0};
    sr_strings keys = sr_table_keys(arena, table, prefix);
    SR_EACH(key, keys) {
        sr_map_set(arena, &map, *key + strlen(prefix), sr_table_word(arena, table, *key));
    }
    return map;
}

static bool read_files(sr_arena *arena, sr_table table, const char *prefix, sr_saved_rules *files) {
    sr_strings keys = sr_table_keys(arena, table, prefix);
    SR_EACH(key, keys) {
        sr_strings found = sr_table_words(arena, table, *key);
        if (found.count != FILE_WORDS) {
            return false;
        }
        const char **words = found.items;
        sr_rules_file file = {.source =
                                  sr_source_decode(arena, words[NAME], words[TEXT], strlen(words[TEXT])),
                              .directory = words[DIRECTORY],
                              .kind = words[KIND],
                              .layer = (uint32_t)strtoul(words[LAYER], NULL, 10),
                              .shipped = sr_text_equal(words[SHIPPED], "yes"),
                              .rules_left_out = sr_text_equal(words[LEFT_OUT], "yes")};
        if (*words[REAL_PATH]) {
            file.real_path = words[REAL_PATH];
        }
        if (!file.source) {
            return false;
        }
        SR_PUSH(arena, *files, file);
    }
    return true;
}

static bool read_rules(sr_arena *arena, sr_table table, sr_request *options) {
    sr_strings keys = sr_table_keys(arena, table, "rules/");
    for (size_t i = 0; i < keys.count; i++) {
        sr_strings words = sr_table_words(arena, table, keys.items[i]);
        if (words.count != RULES_WORDS) {
            return false;
        }
        sr_extra_rules rules = {.is_text = !sr_text_equal(words.items[FORM], "path"),
                                .is_short_form = sr_text_equal(words.items[FORM], "short"),
                                .argument = words.items[ARGUMENT],
                                .directory = words.items[FOLDER],
                                .is_saved = true};
        if (!read_files(arena, table, files_prefix(arena, i), &rules.saved_files)) {
            return false;
        }
        SR_PUSH(arena, options->rules, rules);
    }
    return true;
}

bool sr_applied_request_parse(sr_arena *arena, const char *bytes, size_t length,
                              sr_applied_request *request) {
    *request = (sr_applied_request){0};
    sr_table table;
    if (!sr_table_parse(bytes, length, &table)) {
        return false;
    }
    sr_applied_request read = {.directory = sr_table_word(arena, table, "directory"),
                               .environment = read_map(arena, table, "environment/"),
                               .installation = sr_table_word(arena, table, "installation"),
                               .superbuild = sr_table_word(arena, table, "superbuild"),
                               .related_trees = sr_table_words(arena, table, "related-trees")};
    read.options = (sr_request){.no_std = sr_text_equal(sr_table_word(arena, table, "no-std"), "yes"),
                                .config = sr_table_word(arena, table, "config"),
                                .scorep = sr_table_words(arena, table, "scorep"),
                                .offered_earlier = sr_table_words(arena, table, "offered"),
                                .plan.targets = sr_table_words(arena, table, "targets"),
                                .plan.definitions = read_map(arena, table, "definition/")};
    SR_EACH(definition, read.options.plan.definitions.entries) {
        if (!definition->value) {
            return false;
        }
    }
    if (!read.directory || !read_files(arena, table, "layer/", &read.options.saved_layers) ||
        !read_rules(arena, table, &read.options)) {
        return false;
    }
    *request = read;
    return true;
}

bool sr_applied_request_read(sr_arena *arena, const char *build, const char *name,
                             sr_applied_request *request) {
    size_t length = 0;
    const char *bytes = sr_file_read(arena, sr_stored_path(arena, build, name), LARGEST_REQUEST, &length);
    if (!bytes) {
        *request = (sr_applied_request){0};
        return false;
    }
    return sr_applied_request_parse(arena, bytes, length, request);
}
