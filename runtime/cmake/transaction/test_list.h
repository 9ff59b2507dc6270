/* The one line that an applied plan has in a directory's list of tests. The rest of that list is put back
   after a configure, but this line must come and go with the plan. */
#ifndef SR_CMAKE_TEST_LIST_H
#define SR_CMAKE_TEST_LIST_H

#include "lang/support/text.h"

/* Returns the plan's line in the script at `path`, with its line end, or "" if it has none. */
const char *sr_test_list_plan_line(sr_arena *arena, const char *path);

/* Makes `line`, which may be "", the plan's line in the script, if that exists. Returns false on failure. */
bool sr_test_list_set_plan_line(sr_arena *arena, const char *path, const char *line);

#endif
