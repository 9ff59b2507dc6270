/* The two files in which `tune` keeps what it has decided: a filter, and the rules that put it to use.

   Users edit both. So they are only ever added to, and what stands in them, even as a comment, is not added
   again. The rules are paragraphs of stdrules/tuning/tuned.rules, each known by the id of its first rule. A
   new file starts with the first paragraph. */
#ifndef SR_MEASURE_TUNED_FILES_H
#define SR_MEASURE_TUNED_FILES_H

#include "runtime/measure/score.h"

/* The folder in a build tree, and its files. The shipped paragraphs name the filter too. */
#define SR_TUNED_FOLDER "scorep-tuned"
#define SR_TUNED_FILTER "tuned.filter"
#define SR_TUNED_RULES "tuned.rules"

/* Each function takes a file's text, which is "" for a new file. */

/* Returns the filter with the regions excluded that it does not name yet, and adds those to `added`. */
const char *sr_tuned_filter_add(sr_arena *arena, const char *filter, sr_regions regions, sr_regions *added);

/* Returns whether the filter has nothing but comments. */
bool sr_tuned_filter_is_empty(sr_arena *arena, const char *filter);

/* Returns the regions that `tune` has put into the filter, and that are still in force. They have only a
   name, and the visits of the run that they were found in. */
sr_regions sr_tuned_filter_regions(sr_arena *arena, const char *filter);

/* Returns the rules with those that use the filter. */
const char *sr_tuned_rules_use_filter(sr_arena *arena, const char *rules);

/* Returns the rules with this much memory for a trace, unless the user has chosen an amount there. */
const char *sr_tuned_rules_size_trace(sr_arena *arena, const char *rules, uint64_t mebibytes);

/* Adds the rules that end the recording of a type of region, and returns a sentence that says so. Returns
   NULL if there are none for the type, or if they have been added before. */
const char *sr_tuned_rules_drop_type(sr_arena *arena, const char **rules, const char *type);

#endif
