/* The output of `scorep-info config-summary`, and the patterns that declarations test it with. */
#ifndef SR_SCOREP_SUMMARY_H
#define SR_SCOREP_SUMMARY_H

#include "lang/support/text.h"

typedef struct {
    const char *path;  /* The labels down to this line: "/Score-P 8.4/Score-P (backend)/Link mode". */
    const char *value; /* On one line, with single spaces. May be empty. */
    size_t section;    /* The same for lines directly below the same label. */
} sr_summary_line;

typedef SR_VECTOR(sr_summary_line) sr_summary;

/* Keeps the indented `label: value` lines of any text, coloured or not. */
sr_summary sr_summary_parse(sr_arena *arena, const char *text);

/* The first line whose path ends in the glob `labels`, ignoring case, or NULL. */
const sr_summary_line *sr_summary_find(sr_arena *arena, const sr_summary *summary, const char *labels);

/* "LABELS" holds if such a line says yes, "LABELS: GLOB" if its value matches, and "!PATTERN" if not. */
bool sr_summary_holds(sr_arena *arena, const sr_summary *summary, const char *pattern);

/* Whether `word` leads the value, as "no" does in "no,, configure with ..." but not in "none". */
bool sr_summary_says(const char *value, const char *word);

/* `text` without a terminal's colour codes and carriage returns. */
const char *sr_summary_plain(sr_arena *arena, const char *text);

#endif
