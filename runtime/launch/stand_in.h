/* A stand-in is a file that Score-P gets in place of a source that it would mishandle. It includes the
   source, or is a link to it. */
#ifndef SR_LAUNCH_STAND_IN_H
#define SR_LAUNCH_STAND_IN_H

#include "runtime/launch/command.h"

/* Puts a stand-in in place of a source whose suffix Score-P does not know, which it would compile plainly.
   It does the same where headers are forced in, as precompiled ones are: under OPARI2 the compiler runs
   twice, and would read them twice. And it does so for a source whose path Score-P's shell would
   act on. Reports and returns false on failure. */
bool sr_stand_in_prepare(sr_launch *launch);

#endif
