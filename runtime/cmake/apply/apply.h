/* Making a build tree's next build instrumented, and taking that back. */
#ifndef SR_CMAKE_APPLY_H
#define SR_CMAKE_APPLY_H

#include "runtime/cmake/tree/tree.h"
#include "runtime/plan/plan.h"

typedef struct {
    SR_VECTOR(const sr_plan *) plans; /* One for each configuration that is to be instrumented. */
    const char *scorep_program;       /* Absolute. */
    const char *scorep_version;
    sr_strings watched;            /* The variables that the rules read. If one changes, the plan is stale. */
    bool reads_preprocessor_flags; /* Then so it is if a definition or an include folder changes. */
} sr_application;

/* After anything but SR_APPLY_DONE the reason has been reported, and the tree is as it was. */
typedef enum { SR_APPLY_DONE, SR_APPLY_REFUSED, SR_APPLY_FAILED } sr_apply_result;

/* Reports and returns false if Score-P cannot be put in front of the model's compilers in this tree. */
bool sr_apply_is_possible(sr_tree *tree, const sr_model *model);

/* Reports and returns false if the tree's last trial came to other commands than the tree has. Any change to
   the cache would then change the program too. */
bool sr_apply_keeps_program(sr_tree *tree);

/* Replaces any earlier plan. The tree needs nothing of scorep-rules afterwards. */
sr_apply_result sr_apply_plans(sr_tree *tree, const sr_application *application);

/* Whether the cache shows a plan, of this release or another. */
bool sr_apply_is_applied(const sr_tree *tree);

/* The configure preset that the applied plan was given, or NULL. */
const char *sr_apply_preset(const sr_tree *tree);

/* Puts back the one file of an applied plan without which CMake cannot configure the tree, if it is damaged
   or gone. Reports and returns false on failure. */
bool sr_apply_repair(sr_tree *tree);

/* Removes the plan, if there is any. It refuses to change the program in doing so. */
sr_apply_result sr_apply_undo(sr_tree *tree);

#endif
