/* Saying in one line how a plan has changed. */
#ifndef SR_APPLIED_CHANGES_H
#define SR_APPLIED_CHANGES_H

#include "runtime/stored/table.h"

/* Compares the steps of two stored plans. Returns a text such as "app: now with --user; late: new", or NULL
   if Score-P runs all of them as before. */
const char *sr_changes_describe(sr_arena *arena, sr_table old, sr_table plan);

/* Does the same for only the steps with these keys. */
const char *sr_changes_describe_steps(sr_arena *arena, sr_table old, sr_table plan, sr_strings keys);

#endif
