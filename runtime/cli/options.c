#include "runtime/cli/options.h"

#include <getopt.h>
#include <stddef.h>
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/support/suggest.h"

typedef enum { SET_FLAG, SET_TEXT, ADD_TEXT, ADD_PATH, ADD_RULE, DEFINE } action;

typedef struct {
    const char *name; /* The long one, or NULL. */
    char letter;
    action action;
    size_t field; /* Its offset in sr_options. */
    unsigned group;
    const char *value; /* What the help calls it. NULL if there is none. */
    const char *help;
} option_row;

#define FIELD(name) offsetof(sr_options, name)

/* clang-format off */
static const option_row rows[] = {
    {"format", 0, SET_TEXT, FIELD(format), SR_ACCEPTS_RUN, "FORMAT", "text (the default), json, cmake or flags"},
    {"why-not", 0, SET_TEXT, FIELD(why_not), SR_ACCEPTS_EXPLAIN, "ARG_OR_RULE",
     "show why an argument is missing, or a rule did not fire"},
    {"output", 'o', SET_TEXT, FIELD(output), SR_ACCEPTS_IMPORT, "FILE", "write here instead of standard output"},
    {"update", 0, SET_FLAG, FIELD(update), SR_ACCEPTS_TEST, NULL, "write each expected.txt that differs or is missing"},
    {"coverage", 0, SET_FLAG, FIELD(coverage), SR_ACCEPTS_TEST, NULL, "name your rules that never fired"},
    {"coverage-all", 0, SET_FLAG, FIELD(coverage_all), SR_ACCEPTS_TEST, NULL, "the same, with the shipped rules"},
    {"strict", 0, SET_FLAG, FIELD(strict), SR_ACCEPTS_TEST, NULL, "fail if coverage names a rule"},
    {"junit", 0, SET_TEXT, FIELD(junit), SR_ACCEPTS_TEST, "FILE", "write a JUnit XML report"},
    {"strict", 0, SET_FLAG, FIELD(strict), SR_ACCEPTS_CHECK, NULL, "fail on warnings too"},
    {"check", 0, SET_FLAG, FIELD(check), SR_ACCEPTS_FMT, NULL, "only name the files that would change"},
    {"version", 0, SET_TEXT, FIELD(version), SR_ACCEPTS_FIND, "RANGE", "a least version, or a range such as '8...<10'"},
    {"components", 0, ADD_TEXT, FIELD(components), SR_ACCEPTS_FIND, "A,B", "components that it must have"},
    {"optional", 0, ADD_TEXT, FIELD(optional), SR_ACCEPTS_FIND, "A,B", "further components to report, such as compilers"},
    {"format", 0, SET_TEXT, FIELD(format), SR_ACCEPTS_FIND, "FORMAT", "text (the default), json or cmake"},
    {"undo", 0, SET_FLAG, FIELD(undo), SR_ACCEPTS_APPLY, NULL, "take an applied plan back"},
    {"rules", 0, ADD_PATH, 0, SR_ACCEPTS_RULES, "FILE_OR_DIR", "more rules, as a layer above those before"},
    {NULL, 'e', ADD_RULE, 0, SR_ACCEPTS_RULES, "RULE", "one more rule, as a layer above those before"},
    {"no-std", 0, SET_FLAG, FIELD(request.no_std), SR_ACCEPTS_RULES, NULL, "leave out the shipped rules"},
    {NULL, 'D', DEFINE, 0, SR_ACCEPTS_MODEL, "NAME=VALUE", "set a variable for the rules"},
    {"target", 0, ADD_TEXT, FIELD(request.plan.targets), SR_ACCEPTS_MODEL, "GLOB",
     "only these targets and the libraries under them; repeatable"},
    {"config", 0, SET_TEXT, FIELD(request.config), SR_ACCEPTS_CONFIG, "NAME",
     "the configuration of a multi-config tree"},
    {"preset", 0, SET_TEXT, FIELD(request.preset), SR_ACCEPTS_PRESET, "NAME",
     "run CMake with the environment of this configure preset"},
    {"scorep", 0, ADD_TEXT, FIELD(request.scorep), SR_ACCEPTS_SCOREP, "PREFIX",
     "an installation to consider, or 'none'; repeatable"},
    {"help", 'h', SET_FLAG, FIELD(help), SR_ACCEPTS_HELP, NULL, "show this"},
};
/* clang-format on */

/* getopt_long gives 1 for an operand, and these for the long options. */
enum { OPERAND = 1, FIRST_LONG = 256 };

typedef struct {
    sr_options *options;
    sr_diagnostics *diagnostics;
    const char *folder;
    struct option longs[SR_COUNT(rows) + 1];
    sr_buffer letters;
    sr_strings names;
    unsigned accepted;
} parser;

static bool is_settable(const char *name) {
    sr_name_kind kind = sr_name_classify(name);
    if (kind == SR_NAME_BUILTIN) {
        return sr_builtin_describe(sr_builtin_find(name))->definable;
    }
    return kind != SR_NAME_RESERVED;
}

/* As for CMake, a type may follow the name. */
static bool define(parser *state, const char *definition) {
    sr_arena *arena = state->diagnostics->arena;
    const char *equals = strchr(definition, '=');
    const char *name = sr_text_slice(arena, definition, strcspn(definition, ":="));
    if (!equals || !*name) {
        return sr_fail(state->diagnostics, "-D takes NAME=VALUE, not '%s'", definition);
    }
    if (!is_settable(name)) {
        return sr_fail(state->diagnostics,
                       "-D cannot set '%s'; it sets variables, env.NAME, config, compiler.{id,version,path} "
                       "and scorep.{version,components,prefix,applying}",
                       name);
    }
    const char *value =
        strcmp(name, "scorep.components") == 0 ? sr_text_replace(arena, equals + 1, ",", ";") : equals + 1;
    sr_map_set(arena, &state->options->request.plan.definitions, name, value);
    return true;
}

static bool take(parser *state, const option_row *row, const char *value) {
    sr_arena *arena = state->diagnostics->arena;
    void *field = (char *)state->options + row->field;
    switch (row->action) {
    case SET_FLAG: *(bool *)field = true; break;
    case SET_TEXT: *(const char **)field = value; break;
    case ADD_TEXT: SR_PUSH(arena, *(sr_strings *)field, value); break;
    case ADD_PATH:
    case ADD_RULE:
        SR_PUSH(arena, state->options->request.rules,
                (sr_extra_rules){row->action == ADD_RULE, value, state->folder});
        break;
    case DEFINE: return define(state, value);
    }
    return true;
}

static void list_accepted(parser *state) {
    sr_buffer_add(&state->letters, "-:");
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        if ((rows[i].group & state->accepted) && rows[i].name) {
            state->longs[state->names.count] = (struct option){
                rows[i].name, rows[i].value ? required_argument : no_argument, NULL, FIRST_LONG + (int)i};
            SR_PUSH(state->diagnostics->arena, state->names,
                    sr_text_format(state->diagnostics->arena, "--%s", rows[i].name));
        }
        if ((rows[i].group & state->accepted) && rows[i].letter) {
            sr_buffer_print(&state->letters, "%c%s", rows[i].letter, rows[i].value ? ":" : "");
        }
    }
}

/* Abbreviations are refused, since a later option could make one ambiguous and break a script. */
static bool take_result(parser *state, int code, const char *word) {
    sr_arena *arena = state->diagnostics->arena;
    const char *name = sr_text_slice(arena, word, strcspn(word, "="));
    if (code == OPERAND) {
        SR_PUSH(arena, state->options->operands, word);
        return !sr_text_like(word, "\xE2\x80[\x90-\x95]*") ||
               sr_fail(state->diagnostics, "'%s' starts with a typographic dash; type plain ones, '--'",
                       word);
    }
    if (code == ':') {
        return sr_fail(state->diagnostics, "%s needs a value", name);
    }
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        bool spelled_out = code == FIRST_LONG + (int)i && sr_text_equal(name + 2, rows[i].name);
        if (spelled_out || (rows[i].letter && code == rows[i].letter && (rows[i].group & state->accepted))) {
            return take(state, &rows[i], optarg);
        }
    }
    if (sr_strings_have(state->names, name)) {
        return sr_fail(state->diagnostics, "%s takes no value", name);
    }
    const char *hint = sr_suggest_hint(arena, name, state->names);
    return sr_fail(state->diagnostics, "there is no option '%s' here%s", name,
                   *hint || state->folder ? hint : "; see --help");
}

bool sr_options_parse(sr_strings words, unsigned accepted, const char *folder, sr_options *options,
                      sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    parser state = {.options = options,
                    .diagnostics = diagnostics,
                    .folder = folder,
                    .letters = {.arena = arena},
                    .accepted = accepted};
    list_accepted(&state);
    char **arguments = SR_NEW_ARRAY(arena, char *, words.count + 2);
    for (size_t i = 0; i <= words.count; i++) {
        arguments[i] = sr_text_copy(arena, i ? words.items[i - 1] : "");
    }
    optind = 0;
    for (int at = 1;; at = optind) {
        int code =
            getopt_long((int)words.count + 1, arguments, sr_buffer_text(&state.letters), state.longs, NULL);
        if (code == -1) {
            break;
        }
        if (!take_result(&state, code, arguments[at])) {
            return false;
        }
    }
    for (size_t i = (size_t)optind; i <= words.count; i++) {
        SR_PUSH(arena, options->operands, arguments[i]);
    }
    return true;
}

void sr_options_describe(sr_buffer *out, unsigned accepted) {
    for (const option_row *row = rows; row != rows + SR_COUNT(rows); row++) {
        if (row->group & accepted) {
            const char *letter =
                row->letter ? sr_text_format(out->arena, "-%c%s", row->letter, row->name ? ", " : "") : "";
            const char *usage = sr_text_format(out->arena, "%s%s%s %s", letter, row->name ? "--" : "",
                                               row->name ? row->name : "", row->value ? row->value : "");
            sr_buffer_print(out, "  %-23s%s\n", usage, row->help);
        }
    }
}

int sr_options_choose(const char *option, const char *value, const char *choices,
                      sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings names = sr_text_split(arena, choices, " ");
    for (size_t i = 0; i < names.count; i++) {
        if (!value || strcmp(value, names.items[i]) == 0) {
            return (int)i;
        }
    }
    sr_fail(diagnostics, "%s takes one of %s, not '%s'%s", option, sr_strings_join(arena, names, ", "), value,
            sr_suggest_hint(arena, value, names));
    return -1;
}
