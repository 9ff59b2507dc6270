/* Lists of names in text for people. */
#ifndef SR_REPORT_NAMES_H
#define SR_REPORT_NAMES_H

#include "lang/support/text.h"

/* Joins the first `most` names and counts the rest, as in "a, b, c and 4 more". */
const char *sr_names_abridge(sr_arena *arena, sr_strings names, size_t most);

#endif
