/* Superbuilds. The top tree hands its request down to each external project that CMake configures, and a step
   of that project applies it. runtime/cmake/apply/external.cmake adds the step. */
#ifndef SR_APPLIED_SUPERBUILD_H
#define SR_APPLIED_SUPERBUILD_H

#include "runtime/applied/request.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/cmake/apply/build_rules.h"
#include "runtime/session/session.h"

/* Returns the other trees whose libraries a tree may link: its external projects, and those of its
 * superbuild. */
sr_strings sr_superbuild_related_trees(const sr_tree *tree, const sr_applied_request *request,
                                       const sr_build_rules *rules);

/* Returns the request for the external projects of the session's tree. It is `request`, with the tree's
   scorep.rules as the highest layer below their own. */
sr_applied_request sr_superbuild_hand_down(const sr_session *session, const sr_applied_request *request,
                                           const sr_build_rules *rules);

/* Takes back the plans that the tree has handed down, at any depth, and makes its next build run the builds
   of those projects again. A plan that the user has applied to one of them stays. */
sr_apply_result sr_superbuild_undo(sr_tree *tree);

/* Returns the names of the external projects that have a plan from this tree. They keep it when `cmake
   --fresh` ends the tree's own. */
sr_strings sr_superbuild_applied_projects(const sr_tree *tree);

#endif
