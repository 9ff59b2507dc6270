/* The options of the command line, and their parser. An option is described once, by an sr_cli_option, and
   both the parser and the help work from that. The options of a single command are in that command's file,
   and those that several share are in request_options.c. */
#ifndef SR_CLI_OPTIONS_H
#define SR_CLI_OPTIONS_H

#include "lang/support/diagnostics.h"

enum { SR_CLI_MAX_CHOICES = 8 };

/* An option has a long name, a letter, or both, unless it stands for all others. */
typedef struct {
    const char *name; /* It is written without the "--". */
    char letter;
    const char *value_name; /* The help calls the option's value this. It is NULL if there is no value. */
    const char *help;
    /* It takes every word that starts with "--" and names no other option. Its value is that whole word. */
    bool stands_for_others;
    /* If only some values are allowed, these are they, with the default first. See sr_cli_choice. */
    const char *choices[SR_CLI_MAX_CHOICES];
} sr_cli_option;

typedef SR_VECTOR(const sr_cli_option *) sr_cli_options;

/* One use of an option. */
typedef struct {
    const sr_cli_option *option;
    const char *value; /* It is NULL for an option that takes none. */
} sr_given_option;

/* The words after a command's name, taken apart. Both lists are in the order in which they were typed. */
typedef struct {
    sr_strings operands;
    size_t literal_operand_count; /* So many of the last operands have followed a "--". */
    SR_VECTOR(sr_given_option) options;
} sr_command_line;

/* Adds the words to `line`. Options and operands may be mixed, and "--" ends the options. If a word is no
   proper use of an `accepted` option, reports that and returns false. */
bool sr_cli_parse(sr_strings words, sr_cli_options accepted, sr_command_line *line,
                  sr_diagnostics *diagnostics);

/* Returns the long names of the options, with their dashes. */
sr_strings sr_cli_long_names(sr_arena *arena, sr_cli_options options);

/* Returns whether the option was given. */
bool sr_cli_has(const sr_command_line *line, const sr_cli_option *option);

/* Returns the last value that was given for the option, or NULL. */
const char *sr_cli_value(const sr_command_line *line, const sr_cli_option *option);

/* Returns all values that were given for the option, in order. */
sr_strings sr_cli_values(sr_arena *arena, const sr_command_line *line, const sr_cli_option *option);

/* Stores the index of the option's value among its choices, or 0 if the option was not given. If the value is
   none of them, reports that and returns false. */
bool sr_cli_choice(const sr_command_line *line, const sr_cli_option *option, size_t *index,
                   sr_diagnostics *diagnostics);

#endif
