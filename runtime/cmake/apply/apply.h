/* Putting the hook of a plan into a tree's build files, and taking it out. runtime/applied makes the plan. */
#ifndef SR_CMAKE_APPLY_H
#define SR_CMAKE_APPLY_H

#include "runtime/cmake/probe/probe.h"

/* After anything but SR_APPLY_DONE the reason has been reported, and the tree is as it was. */
typedef enum { SR_APPLY_DONE, SR_APPLY_REFUSED, SR_APPLY_FAILED } sr_apply_result;

/* How a plan has come into a tree. */
typedef enum {
    SR_PLAN_ABSENT,
    SR_PLAN_BY_APPLY,
    SR_PLAN_BY_MODULE,  /* The project or the user includes ScorePRules.cmake. */
    SR_PLAN_IN_FORMAT_1 /* The first release has applied it. It has no request, and does not follow the
                           project. */
} sr_plan_origin;

sr_plan_origin sr_apply_origin(const sr_tree *tree);

/* Whether the tree has a plan of one of the two kinds that follow the project. */
bool sr_apply_follows_project(const sr_tree *tree);

/* Whether the cache names a plan that the last configure did not carry out, so that the build is plain. */
bool sr_apply_has_lapsed(const sr_tree *tree);

/* The configure preset that the applied plan was given, or NULL. */
const char *sr_apply_preset(const sr_tree *tree);

/* Whether the tree is built by Ninja, with one configuration or several. */
bool sr_apply_is_for_ninja(const sr_tree *tree);

/* Reports and returns false if the tree's generator has no launchers. */
bool sr_apply_check_generator(const sr_tree *tree);

/* Puts back the one file of an applied plan without which CMake cannot configure the tree, if it is damaged
   or gone. Reports and returns false on failure, or if the plan's files lead out of the tree. */
bool sr_apply_repair(sr_tree *tree);

/* It is called once CMake has succeeded, and can read the model that CMake has left. Any result but
   SR_APPLY_DONE, which it must have reported, takes the tree back to how it was. */
typedef sr_apply_result sr_apply_decision(void *context);

/* Runs CMake with the hook, whose files must have been written, and has it record what `watched` names. It
   refuses if CMake would change the program as well. */
sr_apply_result sr_apply_run_hook(sr_tree *tree, sr_probe_request watched, sr_apply_decision *decide,
                                  void *context);

/* Runs CMake for a build whose plan needs that. Reports and returns false on failure, or if CMake would
   change the program and the environment may be to blame. Of any other change it warns. */
bool sr_apply_configure_in_build(sr_tree *tree);

/* Judges in the same way what would come of it if the build tool ran CMake now, and so without the
   environment of any preset. */
bool sr_apply_rehearse_configure(sr_tree *tree);

/* Removes the files that the tree's plan does not need, which are all of them if it has none. */
void sr_apply_tidy(const sr_tree *tree);

/* Removes the plan, if there is any. It refuses to change the program in doing so. */
sr_apply_result sr_apply_undo(sr_tree *tree);

#endif
