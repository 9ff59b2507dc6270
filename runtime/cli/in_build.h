/* The calls that the files in an applied tree make. They are not for users, so the help does not list them.
   Trees keep making them after an upgrade, so their form must stay:

       scorep-rules in-build start BUILD SOURCE OPTION...
       scorep-rules in-build watch BUILD SOURCE
       scorep-rules in-build plan|plan-for-link BUILD
       scorep-rules in-build sources BUILD
       scorep-rules in-build link BUILD CONFIGURATION TARGET
       scorep-rules in-build external BUILD SUPERBUILD */
#ifndef SR_CLI_IN_BUILD_H
#define SR_CLI_IN_BUILD_H

#include "runtime/cli/invocation.h"

#define SR_CLI_IN_BUILD "in-build"

/* Runs the call whose words follow SR_CLI_IN_BUILD. runtime/applied/in_build.h says what each does. */
sr_exit_status sr_cli_in_build(sr_invocation *invocation, sr_strings words);

#endif
