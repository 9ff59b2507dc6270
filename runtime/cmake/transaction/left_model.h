/* In a tree with an applied plan, each configure leaves a recording and the File API's reply, and the next
   build works out the plan from those. They must describe the build files. So when a reconfigure puts back
   the old build files, it must put back these too. */
#ifndef SR_CMAKE_LEFT_MODEL_H
#define SR_CMAKE_LEFT_MODEL_H

#include "runtime/cmake/tree/tree.h"

/* Moves them into the probe's folder, if a plan is applied. CMake then writes them afresh. */
void sr_left_model_set_aside(const sr_tree *tree);

/* Moves back what was set aside, in place of what CMake has written. */
void sr_left_model_restore(const sr_tree *tree);

/* Removes what is still set aside. */
void sr_left_model_discard(const sr_tree *tree);

#endif
