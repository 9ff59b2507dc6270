#include "runtime/cli/options.h"

#include <getopt.h>
#include <string.h>

#include "lang/support/suggest.h"

/* getopt_long returns a short option's letter, or one of these codes. For a long option it returns
   FIRST_LONG_OPTION plus the option's index among the accepted ones. */
enum { END_OF_OPTIONS = -1, OPERAND = 1, MISSING_VALUE = ':', FIRST_LONG_OPTION = 256 };

/* Returns the string that tells getopt_long about the short options. Its "-" has operands returned in their
   place, and its first ":" has errors returned instead of printed. */
static const char *describe_letters(sr_arena *arena, sr_cli_options accepted) {
    sr_buffer letters = {.arena = arena};
    sr_buffer_add(&letters, "-:");
    SR_EACH(option, accepted) {
        if ((*option)->letter) {
            sr_buffer_add_char(&letters, (*option)->letter);
            if ((*option)->value_name) {
                sr_buffer_add_char(&letters, ':');
            }
        }
    }
    return sr_buffer_text(&letters);
}

/* Returns the array that tells getopt_long about the long options. */
static const struct option *describe_long_options(sr_arena *arena, sr_cli_options accepted) {
    SR_VECTOR(struct option) described = {0};
    for (size_t i = 0; i < accepted.count; i++) {
        const sr_cli_option *option = accepted.items[i];
        struct option entry = {
            .name = option->name, .has_arg = no_argument, .val = FIRST_LONG_OPTION + (int)i};
        if (option->value_name) {
            entry.has_arg = required_argument;
        }
        if (option->name) {
            SR_PUSH(arena, described, entry);
        }
    }
    SR_PUSH(arena, described, (struct option){0});
    return described.items;
}

/* Returns the option that a code of getopt_long stands for, or NULL. `typed` is the word without any "=" and
   value. An abbreviation counts as unknown, since a later option could make it ambiguous and break a
   script. */
static const sr_cli_option *option_for_code(sr_cli_options accepted, int code, const char *typed) {
    for (size_t i = 0; i < accepted.count; i++) {
        const sr_cli_option *option = accepted.items[i];
        if (code == FIRST_LONG_OPTION + (int)i && sr_text_equal(typed + strlen("--"), option->name)) {
            return option;
        }
        if (option->letter && code == option->letter) {
            return option;
        }
    }
    return NULL;
}

sr_strings sr_cli_long_names(sr_arena *arena, sr_cli_options options) {
    sr_strings names = {0};
    SR_EACH(option, options) {
        if ((*option)->name) {
            SR_PUSH(arena, names, sr_text_format(arena, "--%s", (*option)->name));
        }
    }
    return names;
}

/* If the word is a long option that has no description of its own, returns the accepted option that stands
   for all such. Otherwise returns NULL. */
static const sr_cli_option *option_for_other(sr_arena *arena, sr_cli_options accepted, const char *word) {
    const char *typed = sr_text_slice(arena, word, strcspn(word, "="));
    if (!sr_text_like(typed, "--?*") || sr_strings_have(sr_cli_long_names(arena, accepted), typed)) {
        return NULL;
    }
    SR_EACH(option, accepted) {
        if ((*option)->stands_for_others) {
            return *option;
        }
    }
    return NULL;
}

/* Reports a word that looks like an option but is no proper use of one, and returns false. */
static bool refuse_option(sr_cli_options accepted, const char *typed, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings names = sr_cli_long_names(arena, accepted);
    if (sr_strings_have(names, typed)) {
        return sr_fail(diagnostics, "%s takes no value", typed);
    }
    const char *hint = sr_suggest_hint(arena, typed, names);
    if (!*hint && sr_strings_have(names, "--help")) {
        hint = "; see --help";
    }
    return sr_fail(diagnostics, "there is no option '%s' here%s", typed, hint);
}

/* Returns whether the word starts with one of U+2010 to U+2015, which word processors make of "--". */
static bool starts_with_typographic_dash(const char *word) {
    return sr_text_like(word, "\xE2\x80[\x90-\x95]*");
}

/* Adds to `line` what getopt_long has just returned `code` for. Returns false after reporting an error. */
static bool add_word(sr_cli_options accepted, int code, const char *word, sr_command_line *line,
                     sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    if (code == OPERAND) {
        if (starts_with_typographic_dash(word)) {
            return sr_fail(diagnostics, "'%s' starts with a typographic dash; type plain ones, '--'", word);
        }
        SR_PUSH(arena, line->operands, word);
        return true;
    }
    const char *typed = sr_text_slice(arena, word, strcspn(word, "="));
    if (code == MISSING_VALUE) {
        return sr_fail(diagnostics, "%s needs a value", typed);
    }
    const sr_cli_option *option = option_for_code(accepted, code, typed);
    if (!option) {
        return refuse_option(accepted, typed, diagnostics);
    }
    SR_PUSH(arena, line->options, (sr_given_option){.option = option, .value = optarg});
    return true;
}

bool sr_cli_parse(sr_strings words, sr_cli_options accepted, sr_command_line *line,
                  sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *letters = describe_letters(arena, accepted);
    const struct option *long_options = describe_long_options(arena, accepted);

    /* getopt_long wants what main gets, which is a program's name, the words, and NULL. */
    int argc = (int)words.count + 1;
    char **argv = SR_NEW_ARRAY(arena, char *, words.count + 2);
    argv[0] = sr_text_copy(arena, "");
    for (size_t i = 0; i < words.count; i++) {
        argv[i + 1] = sr_text_copy(arena, words.items[i]);
    }

    optind = 0; /* This makes getopt_long forget any earlier command line. */
    for (int position = 1;; position = optind) {
        int code = getopt_long(argc, argv, letters, long_options, NULL);
        if (code == END_OF_OPTIONS) {
            break;
        }
        const sr_cli_option *other = option_for_other(arena, accepted, argv[position]);
        if (other) {
            SR_PUSH(arena, line->options, (sr_given_option){.option = other, .value = argv[position]});
            /* getopt_long may have taken the word for an abbreviation, and the next for its value. */
            optind = position + 1;
        } else if (!add_word(accepted, code, argv[position], line, diagnostics)) {
            return false;
        }
    }
    /* Any words that are left come after a "--". */
    line->literal_operand_count = (size_t)(argc - optind);
    for (int position = optind; position < argc; position++) {
        SR_PUSH(arena, line->operands, argv[position]);
    }
    return true;
}

bool sr_cli_has(const sr_command_line *line, const sr_cli_option *option) {
    SR_EACH(given, line->options) {
        if (given->option == option) {
            return true;
        }
    }
    return false;
}

const char *sr_cli_value(const sr_command_line *line, const sr_cli_option *option) {
    const char *last = NULL;
    SR_EACH(given, line->options) {
        if (given->option == option) {
            last = given->value;
        }
    }
    return last;
}

sr_strings sr_cli_values(sr_arena *arena, const sr_command_line *line, const sr_cli_option *option) {
    sr_strings values = {0};
    SR_EACH(given, line->options) {
        if (given->option == option) {
            SR_PUSH(arena, values, given->value);
        }
    }
    return values;
}

bool sr_cli_choice(const sr_command_line *line, const sr_cli_option *option, size_t *index,
                   sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *value = sr_cli_value(line, option);
    *index = 0;
    if (!value) {
        return true;
    }
    sr_strings choices = {0};
    for (size_t i = 0; i < SR_CLI_MAX_CHOICES && option->choices[i]; i++) {
        if (strcmp(value, option->choices[i]) == 0) {
            *index = i;
            return true;
        }
        SR_PUSH(arena, choices, option->choices[i]);
    }
    return sr_fail(diagnostics, "--%s takes one of %s, not '%s'%s", option->name,
                   sr_strings_join(arena, choices, ", "), value, sr_suggest_hint(arena, value, choices));
}
