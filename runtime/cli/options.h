/* The command line's options. One table gives the parser and the help. */
#ifndef SR_CLI_OPTIONS_H
#define SR_CLI_OPTIONS_H

#include "runtime/session/session.h"

/* A command accepts a union of these. */
enum {
    SR_ACCEPTS_RULES = 1 << 0,  /* --rules, -e, --no-std */
    SR_ACCEPTS_MODEL = 1 << 1,  /* -D, --target */
    SR_ACCEPTS_SCOREP = 1 << 2, /* --scorep */
    SR_ACCEPTS_HELP = 1 << 3,
    SR_ACCEPTS_RUN = 1 << 4,
    SR_ACCEPTS_EXPLAIN = 1 << 5,
    SR_ACCEPTS_IMPORT = 1 << 6,
    SR_ACCEPTS_TEST = 1 << 7,
    SR_ACCEPTS_CHECK = 1 << 8,
    SR_ACCEPTS_FMT = 1 << 9,
    SR_ACCEPTS_FIND = 1 << 10,
    SR_ACCEPTS_APPLY = 1 << 11,
    SR_ACCEPTS_CONFIG = 1 << 12,
    SR_ACCEPTS_PRESET = 1 << 13,
};

typedef struct {
    sr_request request;
    sr_strings operands;
    sr_strings components, optional;
    const char *format, *why_not, *output, *junit, *version;
    bool help, update, coverage, coverage_all, strict, check, undo;
} sr_options;

/* Adds `words` to `options`, with paths relative to `folder` unless that is NULL. */
bool sr_options_parse(sr_strings words, unsigned accepted, const char *folder, sr_options *options,
                      sr_diagnostics *diagnostics);

/* One line for each accepted option. */
void sr_options_describe(sr_buffer *out, unsigned accepted);

/* The index of `value` among the space-separated `choices`, or 0 for NULL.
   Reports and returns -1 for any other. */
int sr_options_choose(const char *option, const char *value, const char *choices,
                      sr_diagnostics *diagnostics);

#endif
