/* The options that several commands share. Together they make the request of a session. */
#ifndef SR_CLI_REQUEST_OPTIONS_H
#define SR_CLI_REQUEST_OPTIONS_H

#include "runtime/cli/options.h"
#include "runtime/session/request.h"

/* Each of these options is in one group, and a command accepts a union of groups. */
typedef enum {
    SR_ACCEPTS_RULES = 1 << 0,  /* These options say which rules are in force. */
    SR_ACCEPTS_MODEL = 1 << 1,  /* These change what the rules see of the build. */
    SR_ACCEPTS_CONFIG = 1 << 2, /* These select a configuration. */
    SR_ACCEPTS_CMAKE = 1 << 3,  /* These say how CMake is run on a user's tree. */
    SR_ACCEPTS_SCOREP = 1 << 4, /* These say which installations to consider. */

    SR_ACCEPTS_EVALUATION = SR_ACCEPTS_RULES | SR_ACCEPTS_MODEL | SR_ACCEPTS_CONFIG,
    SR_ACCEPTS_PLANNING = SR_ACCEPTS_EVALUATION | SR_ACCEPTS_CMAKE | SR_ACCEPTS_SCOREP,
} sr_option_groups;

/* Adds the options of these groups to a list. */
void sr_request_options_list(sr_arena *arena, sr_option_groups groups, sr_cli_options *options);

/* Adds to the request what the shared options in `line` say. Relative paths start at `folder`, or at the
   current folder if that is NULL. If a value is wrong, reports that and returns false. */
bool sr_request_options_store(const sr_command_line *line, const char *folder, sr_request *request,
                              sr_diagnostics *diagnostics);

/* Replaces each --rules that names a pipe by an -e with the pipe's text. A command with several sessions
   needs this, as a pipe would give its text only to the first. Returns false if a pipe cannot be read. */
bool sr_request_options_read_pipes(sr_request *request, sr_diagnostics *diagnostics);

/* This is the sr_case_options_reader of all commands. */
bool sr_request_options_read_case(sr_strings words, const char *folder, sr_request *request,
                                  sr_diagnostics *diagnostics);

#endif
