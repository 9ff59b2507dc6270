/* Linking through Score-P. */
#ifndef SR_LAUNCH_LINK_H
#define SR_LAUNCH_LINK_H

#include "runtime/launch/command.h"

/* Score-P moves every object and archive to the front of the command, out of the reach of --whole-archive
   and ahead of the libraries that need it. This respells archives so that they stay in place, and so that
   Score-P still searches them. Reports and returns false on failure. */
bool sr_link_keep_order(sr_launch *launch);

/* Links through Score-P, and returns the command's status unless it replaces this process. */
int sr_launch_link(sr_launch *launch);

#endif
