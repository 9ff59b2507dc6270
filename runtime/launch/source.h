/* Giving Score-P a source file that it recognises, and that holds everything the compiler is to read. */
#ifndef SR_LAUNCH_SOURCE_H
#define SR_LAUNCH_SOURCE_H

#include "runtime/launch/command.h"

/* Where the command names its source, as CMake's rules have it, or NULL. */
const char **sr_source_find(sr_launch *launch);

/* Whether the command precompiles a header. */
bool sr_source_is_header(const sr_launch *launch);

/* Whether Score-P preprocesses a source before OPARI2 reads it, if OPARI2 is at work. */
bool sr_source_is_preprocessed_first(const sr_launch *launch);

/* Puts a stand-in in place of a source whose suffix Score-P does not know, which it would compile plainly.
   It does the same where headers are forced in, as precompiled ones are: under OPARI2 the compiler runs
   twice, and would read them twice. And it does so for a source whose path Score-P's shell would
   act on. Reports and returns false on failure. */
bool sr_source_adapt(sr_launch *launch);

#endif
