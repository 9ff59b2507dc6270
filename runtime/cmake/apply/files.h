/* The files of an applied plan. In BUILD/.scorep-rules/apply:

       launch               the launcher, from runtime/launch
       steps/               Score-P's arguments, for the launcher
       plan-1-HASH.cmake    the hook's scripts and the plan, in format 1
       work/, links/, turns the launcher's own

   A name that holds a hash never gets other contents, so writing a new plan does not disturb the old one:
   the cache alone says which of them counts. */
#ifndef SR_CMAKE_APPLY_FILES_H
#define SR_CMAKE_APPLY_FILES_H

#include "runtime/cmake/apply/apply.h"

const char *sr_apply_folder(const sr_tree *tree);

/* The script that the cache points project() to. */
const char *sr_apply_entry_path(const sr_tree *tree);

bool sr_apply_entry_is_whole(const sr_tree *tree);

/* Reports and returns false on failure. */
bool sr_apply_write_entry(const sr_tree *tree);

/* Writes the entry script and the folder, and returns the name of the plan's file.
   Reports and returns NULL on failure. */
const char *sr_apply_write_files(const sr_tree *tree, const sr_application *application);

/* Removes the files of all plans but `kept`, and if that is NULL everything else as well.
   A superbuild keeps the entry script, which then does nothing. */
void sr_apply_remove_files(const sr_tree *tree, const char *kept);

#endif
