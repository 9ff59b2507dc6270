/* The right to change a build tree: one run at a time, and only by a user whose files its owner can change.
 */
#ifndef SR_CMAKE_LOCK_H
#define SR_CMAKE_LOCK_H

#include "runtime/cmake/tree/tree.h"

/* Waits until no other run is changing the tree, and keeps others out until sr_tree_close. It creates the
   state directory, repairs what a killed run left, and reads the cache again. Locking twice does nothing.
   Reports and returns false if the tree cannot be written, or is another user's and not shared. */
bool sr_tree_lock(sr_tree *tree);

#endif
