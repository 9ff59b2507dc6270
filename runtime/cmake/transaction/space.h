/* CMake ends with status 0 although a full disk has cut one of its files short, or kept it from replacing
   one. No file shows that reliably, so the disk itself is asked. */
#ifndef SR_CMAKE_SPACE_H
#define SR_CMAKE_SPACE_H

#include "runtime/cmake/transaction/snapshot.h"

/* Returns 0 if there is room in the tree for all the files that CMake has open at one time, and otherwise the
   reason as an errno. When a write fails, CMake frees no more than those files. So if there is room after it
   has ended, it never ran out. Needs the probe's folder. */
int sr_space_check(const sr_tree *tree, const sr_snapshot *snapshot);

#endif
