/* Advice for a compile that fails with Score-P and not without, and for a link that fails with it.

   A compile that succeeds must cost nothing for this. So only after a failure is the source compiled twice
   more, into a file of no use: plain, to see that Score-P is at fault, and with Score-P, to read what it
   says. A link is only repeated with Score-P, since its objects need that. */
#ifndef SR_LAUNCH_ADVICE_H
#define SR_LAUNCH_ADVICE_H

#include "runtime/launch/command.h"

/* Reports the advice of the plan's symptoms that show. `plain_words` followed the compiler in the project's
   own command. */
void sr_launch_advise(const sr_launch *launch, sr_strings plain_words);

/* Returns whether a failure of the launch's link could show a symptom. If so, the second function reports the
   advice of those that it does show. */
bool sr_launch_may_advise_on_link(const sr_launch *launch);
void sr_launch_advise_on_link(const sr_launch *launch);

#endif
