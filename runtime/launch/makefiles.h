/* Making Makefiles compile a target again when the plan comes, and when it goes.

   Unlike Ninja, Makefiles do not notice that a launcher has come or gone. They compile a target again only
   when its file flags.make changes. A flag would do that, but it would reach compile_commands.json and
   whatever the project generates from its flags. So a target with instrumented code gets a comment at the end
   of flags.make instead.

   The next configure writes the file without the comment, which makes all of the target's objects due. If the
   plan has gone by then, as when a project stops including ScorePRules.cmake, that is what should happen, and
   it happens with no help from us. If the plan is still there, it puts back the comment before anything is
   compiled, and with it the file's old time, unless the flags have really changed. */
#ifndef SR_LAUNCH_MAKEFILES_H
#define SR_LAUNCH_MAKEFILES_H

#include "runtime/launch/command.h"

/* Gives the comment to each target that has or once had instrumented code. Reports and returns false on
   failure. */
bool sr_makefiles_mark_targets(const sr_launch *launch);

/* Does the same before an instrumented compile if the object's target lacks the comment. That is so when the
   build has skipped its first step, as `make main.o` does. */
bool sr_makefiles_mark_for_object(const sr_launch *launch, const char *object);

#endif
