/* To add an option that several commands share, write a function that stores it in the request, and give it a
   row in `rows`. */
#include "runtime/cli/request_options.h"

#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/layers.h"

/* What a function needs in order to store an option. */
typedef struct {
    sr_request *request;
    const char *folder;
    sr_arena *arena;
    sr_diagnostics *diagnostics; /* A wrong value is reported here as an error. */
} destination;

static void store_rules_path(const destination *to, const char *path) {
    SR_PUSH(to->arena, to->request->rules, (sr_extra_rules){.argument = path, .directory = to->folder});
}

static void store_rules_text(const destination *to, const char *text) {
    SR_PUSH(to->arena, to->request->rules,
            (sr_extra_rules){.is_text = true, .argument = text, .directory = to->folder});
}

static void store_short_form(const destination *to, const char *word) {
    SR_PUSH(
        to->arena, to->request->rules,
        (sr_extra_rules){.is_text = true, .is_short_form = true, .argument = word, .directory = to->folder});
}

static void store_skip(const destination *to, const char *glob) {
    store_short_form(to, sr_text_format(to->arena, SR_SKIP_PREFIX "%s", glob));
}

static void store_no_std(const destination *to, const char *no_value) {
    (void)no_value;
    to->request->no_std = true;
}

static bool is_definable(const char *name) {
    sr_name_kind kind = sr_name_classify(name);
    if (kind == SR_NAME_BUILTIN) {
        return sr_builtin_describe(sr_builtin_find(name))->definable;
    }
    return kind != SR_NAME_RESERVED;
}

/* Stores a NAME=VALUE. CMake's form NAME:TYPE=VALUE is accepted too, and its type is ignored. */
static void store_definition(const destination *to, const char *definition) {
    const char *equals = strchr(definition, '=');
    const char *name = sr_text_slice(to->arena, definition, strcspn(definition, ":="));
    if (!equals || !*name) {
        sr_fail(to->diagnostics, "-D takes NAME=VALUE, not '%s'", definition);
        return;
    }
    if (!is_definable(name)) {
        sr_fail(to->diagnostics,
                "-D cannot set '%s'; it sets variables, env.NAME, config, compiler.{id,version,path} "
                "and scorep.{version,components,prefix,applying}",
                name);
        return;
    }
    const char *value = equals + 1;
    /* Commas may separate the components, since a shell would act on the semicolons of a list. */
    if (strcmp(name, "scorep.components") == 0) {
        value = sr_text_replace(to->arena, value, ",", ";");
    }
    sr_map_set(to->arena, &to->request->plan.definitions, name, value);
}

static void store_target(const destination *to, const char *glob) {
    SR_PUSH(to->arena, to->request->plan.targets, glob);
}

static void store_config(const destination *to, const char *name) {
    to->request->config = name;
}

static void store_preset(const destination *to, const char *name) {
    to->request->preset = name;
}

static void store_scorep(const destination *to, const char *place) {
    if (to->folder && strcmp(place, "none") != 0) {
        place = sr_path_join(to->arena, to->folder, place);
    }
    SR_PUSH(to->arena, to->request->scorep, place);
}

/* The help shows the options in this order. */
/* clang-format off */
static const struct {
    sr_option_groups group;
    void (*store)(const destination *to, const char *value);
    sr_cli_option option;
} rows[] = {
    {SR_ACCEPTS_RULES, store_rules_path,
     {.name = "rules", .value_name = "FILE_OR_DIR", .help = "more rules, which overrule those before them"}},
    {SR_ACCEPTS_RULES, store_rules_text,
     {.letter = 'e', .value_name = "RULE", .help = "one more rule, which overrules those before it"}},
    {SR_ACCEPTS_RULES, store_skip,
     {.name = "skip", .value_name = "GLOB", .help = "leave these targets uninstrumented; repeatable"}},
    {SR_ACCEPTS_RULES, store_short_form,
     {.stands_for_others = true, .help = "Score-P's own options, each short for -e 'always => OPTION'"}},
    {SR_ACCEPTS_RULES, store_no_std,
     {.name = "no-std", .help = "leave out the shipped rules"}},
    {SR_ACCEPTS_MODEL, store_definition,
     {.letter = 'D', .value_name = "NAME=VALUE", .help = "set a variable for the rules, not for CMake"}},
    {SR_ACCEPTS_MODEL, store_target,
     {.name = "target", .value_name = "GLOB",
      .help = "only these targets and the libraries under them; repeatable"}},
    {SR_ACCEPTS_CONFIG, store_config,
     {.name = "config", .value_name = "NAME", .help = "the configuration of a multi-config tree"}},
    {SR_ACCEPTS_CMAKE, store_preset,
     {.name = "preset", .value_name = "NAME",
      .help = "run CMake with the environment of this configure preset"}},
    {SR_ACCEPTS_SCOREP, store_scorep,
     {.name = "scorep", .value_name = "PREFIX",
      .help = "a Score-P by prefix, module name or saved summary, or 'none'; repeatable"}},
};
/* clang-format on */

void sr_request_options_list(sr_arena *arena, sr_option_groups groups, sr_cli_options *options) {
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        if (rows[i].group & groups) {
            SR_PUSH(arena, *options, &rows[i].option);
        }
    }
}

bool sr_request_options_store(const sr_command_line *line, const char *folder, sr_request *request,
                              sr_diagnostics *diagnostics) {
    destination to = {
        .request = request, .folder = folder, .arena = diagnostics->arena, .diagnostics = diagnostics};
    size_t errors_before = diagnostics->errors;
    SR_EACH(given, line->options) {
        for (size_t i = 0; i < SR_COUNT(rows); i++) {
            if (given->option == &rows[i].option) {
                rows[i].store(&to, given->value);
            }
        }
        if (diagnostics->errors > errors_before) {
            return false;
        }
    }
    return true;
}

bool sr_request_options_read_case(sr_strings words, const char *folder, sr_request *request,
                                  sr_diagnostics *diagnostics) {
    sr_cli_options accepted = {0};
    sr_request_options_list(diagnostics->arena, SR_ACCEPTS_EVALUATION | SR_ACCEPTS_SCOREP, &accepted);
    sr_command_line line = {0};
    if (!sr_cli_parse(words, accepted, &line, diagnostics) ||
        !sr_request_options_store(&line, folder, request, diagnostics)) {
        return false;
    }
    if (line.operands.count > 0) {
        return sr_fail(diagnostics, "an options file holds only options, and '%s' is none",
                       line.operands.items[0]);
    }
    return true;
}

bool sr_request_options_read_pipes(sr_request *request, sr_diagnostics *diagnostics) {
    SR_EACH(rules, request->rules) {
        if (rules->is_text || !sr_file_is_special(rules->argument)) {
            continue;
        }
        const sr_source *source = sr_source_read(diagnostics->arena, rules->argument, SR_FILE_NAMED,
                                                 SR_MAX_RULES_BYTES, diagnostics);
        if (!source) {
            return false;
        }
        *rules = (sr_extra_rules){.is_text = true, .argument = source->text};
    }
    return true;
}
