/* What stands in front of the compiler in a command: the project's own launchers, and compiler caches. */
#ifndef SR_LAUNCH_FRONT_H
#define SR_LAUNCH_FRONT_H

#include "runtime/launch/command.h"

/* Divides `command` into the launch's `front`, `compiler` and `words`, at the first word that is one of
   `compilers`. Compiler caches are left out, and so is Kokkos's launcher, whose job this does. Returns false
   if the command runs none of the compilers, as when it is the `strip` of a project's own link rule. */
bool sr_front_divide(sr_launch *launch, sr_strings command, sr_strings compilers);

/* If the front is CMake's wrapper for clang-tidy and other checkers, runs them on the plain command, and
   leaves only the project's launchers in front. Returns the status of the checkers, or 0 if there are none.
 */
int sr_front_run_checkers(sr_launch *launch);

#endif
