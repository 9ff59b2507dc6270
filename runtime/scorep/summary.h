/* The output of `scorep-info config-summary`, and the patterns that declarations test it with. A summary is a
   tree of indented `label: value` lines:

       Score-P 8.4:
         Score-P (backend):
           Link mode:      static=no, shared=yes
           OpenMP support: yes
             C support:    yes, recognizing -fopenmp

   Labels such as "C support" occur in several places, so a line is named by its last few labels, as in
   "OpenMP support/C support". */
#ifndef SR_SCOREP_SUMMARY_H
#define SR_SCOREP_SUMMARY_H

#include "lang/support/text.h"

typedef struct {
    const char *path;  /* The labels down to this line, as in "/Score-P 8.4/Score-P (backend)/Link mode". */
    const char *value; /* It is on one line, has single spaces, and may be empty. */
    size_t section;    /* Lines that are directly below the same line have the same number. */
} sr_summary_line;

typedef SR_VECTOR(sr_summary_line) sr_summary;

/* Returns the indented `label: value` lines of any text, coloured or not. Other lines are left out. */
sr_summary sr_summary_parse(sr_arena *arena, const char *text);

/* Returns the first line whose path ends in the glob `labels`, ignoring case, or NULL. */
const sr_summary_line *sr_summary_find(sr_arena *arena, const sr_summary *summary, const char *labels);

/* Returns whether a pattern holds. "LABELS" holds if such a line says yes, "LABELS: GLOB" holds if the value
   of such a line matches, and "!PATTERN" holds if the pattern does not. */
bool sr_summary_holds(sr_arena *arena, const sr_summary *summary, const char *pattern);

/* Returns whether the value starts with a whole word, as "no,, configure with ..." starts with "no" and
   "none" does not. */
bool sr_summary_says(const char *value, const char *word);

/* Returns the text without a terminal's colour codes and carriage returns. */
const char *sr_summary_strip_colours(sr_arena *arena, const char *text);

#endif
