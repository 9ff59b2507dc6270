/* Under Ninja, a Fortran source is preprocessed by a command of its own. Score-P can run that command only if
   it has -E, and several compilers take another flag there, such as Intel's -P. */
#ifndef SR_LAUNCH_PREPROCESS_H
#define SR_LAUNCH_PREPROCESS_H

#include "runtime/launch/command.h"

/* Whether the launch preprocesses Fortran by another flag than -E. */
bool sr_preprocess_lacks_usual_flag(const sr_launch *launch);

/* Runs the launch without Score-P, but with the flags that Score-P would have added, and returns its status.
 */
int sr_preprocess_without_scorep(const sr_launch *launch);

#endif
