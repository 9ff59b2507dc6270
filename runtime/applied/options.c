#include "runtime/applied/options.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/quote.h"

/* The folder matters wherever a relative path can stand, which is not in a short form without a value. */
static bool is_same_rules(const sr_extra_rules *left, const sr_extra_rules *right) {
    bool is_placeless = left->is_short_form &&
                        (!strchr(left->argument, '=') || sr_text_starts(left->argument, SR_SKIP_PREFIX));
    return left->is_text == right->is_text && left->is_short_form == right->is_short_form &&
           sr_text_equal(left->argument, right->argument) &&
           (is_placeless || sr_text_equal(left->directory, right->directory));
}

static void add_rules(sr_arena *arena, sr_request *options, sr_extra_rules added) {
    SR_EACH(rules, options->rules) {
        if (!rules->is_text && sr_text_equal(rules->argument, added.replaces)) {
            *rules = added;
            return;
        }
    }
    size_t kept = 0;
    SR_EACH(rules, options->rules) {
        /* Two pipes can have one name, such as /dev/fd/63, and other contents. */
        if (!is_same_rules(rules, &added) || sr_text_starts(rules->argument, "/dev/")) {
            options->rules.items[kept++] = *rules;
        }
    }
    options->rules.count = kept;
    SR_PUSH(arena, options->rules, added);
}

/* Returns the path without links, or else as an absolute one, so that a message can name it. */
static const char *full_path(sr_arena *arena, const char *folder, const char *path) {
    if (path[0] == '/') {
        return path;
    }
    const char *joined = sr_path_join(arena, folder, path);
    const char *parent = sr_path_resolve(arena, sr_path_parent(arena, joined));
    if (!parent) {
        return joined;
    }
    return sr_path_join(arena, parent, sr_path_name(joined));
}

void sr_applied_options_add(sr_arena *arena, sr_applied_request *request, const sr_request *typed) {
    sr_request *options = &request->options;
    const char *here = sr_path_resolve(arena, ".");
    if (!here) { /* The current folder has been removed. */
        here = "/";
    }
    if (!request->directory) {
        request->directory = here;
    }
    SR_EACH(given, typed->rules) {
        sr_extra_rules rules = *given;
        if (!rules.directory) {
            rules.directory = here;
        }
        if (!rules.is_text) {
            rules.argument = full_path(arena, rules.directory, rules.argument);
            rules.directory = "/";
        }
        add_rules(arena, options, rules);
    }
    SR_EACH(definition, typed->plan.definitions.entries) {
        sr_map_set(arena, &options->plan.definitions, definition->key, definition->value);
    }
    SR_EACH(glob, typed->plan.targets) {
        if (!sr_strings_have(options->plan.targets, *glob)) {
            SR_PUSH(arena, options->plan.targets, *glob);
        }
    }
    if (typed->scorep.count > 0) {
        options->scorep = (sr_strings){0};
        request->installation = NULL;
    }
    SR_EACH(place, typed->scorep) {
        if (sr_text_equal(*place, "none") || !sr_file_exists(*place)) { /* It may be the name of a module. */
            SR_PUSH(arena, options->scorep, *place);
        } else {
            SR_PUSH(arena, options->scorep, full_path(arena, here, *place));
        }
    }
    if (typed->config) {
        options->config = typed->config;
    }
    if (typed->no_std && !options->no_std) {
        options->no_std = true;
        SR_EACH(file, options->saved_layers) {
            file->rules_left_out = file->shipped;
        }
    }
    options->command_options = typed->command_options;
}

/* An option as it is typed. `value` is NULL unless that is a word of its own. */
typedef struct {
    const char *name, *value;
} typed_option;

typedef SR_VECTOR(typed_option) typed_options;

static typed_option spell_rules(const sr_extra_rules *rules) {
    if (!rules->is_text) {
        return (typed_option){"--rules", rules->argument};
    }
    if (!rules->is_short_form) {
        return (typed_option){"-e", rules->argument};
    }
    if (sr_text_starts(rules->argument, SR_SKIP_PREFIX)) {
        return (typed_option){"--skip", rules->argument + strlen(SR_SKIP_PREFIX)};
    }
    return (typed_option){rules->argument, NULL};
}

static typed_options spell(sr_arena *arena, const sr_request *options) {
    typed_options all = {0};
    SR_EACH(place, options->scorep) {
        SR_PUSH(arena, all, (typed_option){"--scorep", *place});
    }
    if (options->config) {
        SR_PUSH(arena, all, (typed_option){"--config", options->config});
    }
    if (options->no_std) {
        SR_PUSH(arena, all, (typed_option){"--no-std", NULL});
    }
    SR_EACH(glob, options->plan.targets) {
        SR_PUSH(arena, all, (typed_option){"--target", *glob});
    }
    SR_EACH(entry, options->plan.definitions.entries) {
        const char *definition = sr_text_format(arena, "%s=%s", entry->key, (const char *)entry->value);
        SR_PUSH(arena, all, (typed_option){"-D", definition});
    }
    SR_EACH(rules, options->rules) {
        SR_PUSH(arena, all, spell_rules(rules));
    }
    return all;
}

static void add_words(sr_arena *arena, typed_option option, sr_strings *words) {
    SR_PUSH(arena, *words, option.name);
    if (option.value) {
        SR_PUSH(arena, *words, option.value);
    }
}

sr_strings sr_applied_options_words(sr_arena *arena, const sr_request *options) {
    typed_options all = spell(arena, options);
    sr_strings words = {0};
    SR_EACH(option, all) {
        add_words(arena, *option, &words);
    }
    return words;
}

sr_strings sr_applied_options_show(sr_arena *arena, const sr_request *options) {
    typed_options all = spell(arena, options);
    sr_strings shown = {0};
    SR_EACH(option, all) {
        sr_strings words = {0};
        add_words(arena, *option, &words);
        SR_PUSH(arena, shown, sr_quote_command(arena, words));
    }
    return shown;
}

sr_strings sr_applied_options_dropped(sr_arena *arena, const sr_request *old, const sr_request *options) {
    sr_request compared = *old;
    if (options->scorep.count > 0) { /* To name another installation is not to forget one. */
        compared.scorep = (sr_strings){0};
    }
    sr_strings before = sr_applied_options_show(arena, &compared);
    sr_strings now = sr_applied_options_show(arena, options);
    sr_strings dropped = {0};
    SR_EACH(option, before) {
        if (!sr_strings_have(now, *option)) {
            SR_PUSH(arena, dropped, *option);
        }
    }
    return dropped;
}
