/* Whether a project has been edited, so that its next build would run CMake anyway. What a configure then
   changes is meant to change. */
#ifndef SR_CMAKE_EDITS_H
#define SR_CMAKE_EDITS_H

#include "runtime/cmake/transaction/restore.h"

/* Asks, before CMake runs, what the build tool would ask: whether an input is gone or newer than the build
   files. It cannot see that a CONFIGURE_DEPENDS glob has other matches. */
bool sr_edits_are_pending(const sr_build_layout *layout);

/* Asks, after CMake has run, whether someone changed an input among the sources since `start`. The files in
   `rewritten` are CMake's own work. */
bool sr_edits_were_made_meanwhile(const sr_tree *tree, const sr_build_layout *layout, int64_t start,
                                  sr_rewritten_files rewritten);

#endif
