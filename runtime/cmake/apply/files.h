/* The hook and the launcher as files in a tree. runtime/stored/folder.h lists them. */
#ifndef SR_CMAKE_APPLY_FILES_H
#define SR_CMAKE_APPLY_FILES_H

#include "runtime/cmake/probe/probe.h"

/* Each function here that returns false has reported why. */

/* Returns the path of a file in the plan's folder. */
const char *sr_apply_path(const sr_tree *tree, const char *name);

/* Gives the file `name` in the plan's folder this text, unless it has it already. */
bool sr_apply_write(const sr_tree *tree, const char *name, const char *text);

/* Returns the path of the script that the cache points project() to. */
const char *sr_apply_entry_path(const sr_tree *tree);

bool sr_apply_entry_is_whole(const sr_tree *tree);

bool sr_apply_write_entry(const sr_tree *tree);

/* Writes the hook and the launcher, and where this program is. Sets `*changed` if the hook differs from the
   one that was there, so that CMake has to run. */
bool sr_apply_write_hook(const sr_tree *tree, bool *changed);

/* Has every configure from now on record what `request` names. */
bool sr_apply_watch(const sr_tree *tree, const sr_probe_request *request);

/* Writes which steps the next configure is to leave without the launcher, in the form of sr_build_rules. */
bool sr_apply_leave_alone(const sr_tree *tree, sr_strings steps);

/* Runs the build's first step now, so that Ninja finds the changed steps due. If that fails, the build says
 * why. */
void sr_apply_update_outputs(const sr_tree *tree);

/* Removes the files that only a plan in format 1 needs. */
void sr_apply_remove_format_1(const sr_tree *tree);

/* Removes all files of the plan. A superbuild keeps the entry script, which then does nothing. */
void sr_apply_remove_files(const sr_tree *tree);

#endif
