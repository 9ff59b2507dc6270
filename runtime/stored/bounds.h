/* Which files belong to a build tree. Users copy, move and link trees, with all that is stored in them. So a
   stored path never shows by itself that a file may be written or removed. */
#ifndef SR_STORED_BOUNDS_H
#define SR_STORED_BOUNDS_H

#include "lang/support/diagnostics.h"
#include "lang/support/map.h"

/* Whether the two paths lead to one folder. Either may be NULL. */
bool sr_bounds_is_same_folder(sr_arena *arena, const char *left, const char *right);

/* Reports and returns false if the plan's folder in the tree `build`, or something directly in it, is a
   symbolic link. Whatever is written there might change another tree. */
bool sr_bounds_check_links(const char *build, sr_diagnostics *diagnostics);

/* Returns the folders in which the targets of the last configure keep their objects. */
sr_strings sr_bounds_target_folders(sr_arena *arena, const char *build);

/* Returns the set of the folders that the tree builds in, with links resolved. Those are its own, and those
   of its targets, which a project can put elsewhere. */
sr_map sr_bounds_folders(sr_arena *arena, const char *build);

/* Whether removing `path` would take a file out of one of those folders, or one below them. */
bool sr_bounds_contain(sr_arena *arena, const sr_map *folders, const char *path);

#endif
