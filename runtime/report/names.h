/* Lists of names in text for people. */
#ifndef SR_REPORT_NAMES_H
#define SR_REPORT_NAMES_H

#include "lang/support/text.h"

/* Joins the first `most` names and counts the rest, as in "a, b, c and 4 more". */
const char *sr_names_abridge(sr_arena *arena, sr_strings names, size_t most);

/* Writes the line that stands under a step's arguments to say which sources they are for, if any are
   known. */
void sr_names_write_sources(sr_buffer *out, sr_strings sources);

#endif
