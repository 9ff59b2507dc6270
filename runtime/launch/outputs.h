/* Making the build redo exactly the steps whose arguments have changed.

   The build tool cannot see such a change, because the arguments are in the plan and not in its commands. So
   each compile leaves a note of the step that it ran by, and before a build the objects whose step has
   changed are removed. A program or a library is never removed, since it may be in use. Its link depends on a
   small file instead, which is rewritten when the link's step changes. */
#ifndef SR_LAUNCH_OUTPUTS_H
#define SR_LAUNCH_OUTPUTS_H

#include "runtime/launch/command.h"

/* Notes that `command`, which belongs to the step `key`, is making `object` with the launch's arguments.
 * Reports and returns false on failure. */
bool sr_outputs_note_compile(const sr_launch *launch, const char *object, sr_step_key key,
                             sr_strings command);

/* Ninja compiles Fortran from a file that it has preprocessed. For the second of those two commands, this
   returns the real source, which the first one has noted. Otherwise it returns `source`. */
const char *sr_outputs_real_source(const sr_launch *launch, const char *object, const char *source);

/* Removes each object that was made by another step than the plan now has, and adds their number to `*count`.
   Reports and returns false on failure. */
bool sr_outputs_remove_objects(const sr_launch *launch, size_t *count);

/* Notes that a link is about to run by the launch's step, which its evidence may just have changed. That does
   not make it due again. */
void sr_outputs_note_link(const sr_launch *launch, sr_step_key key);

/* Makes each link due whose step has changed, and adds their number to `*count`. Reports and returns false on
   failure. */
bool sr_outputs_renew_links(const sr_launch *launch, size_t *count);

/* These two change nothing, and need only the launch's `arena`, `home` and `plan`. */

/* Returns the sorted names of the targets that have an object which the next build removes. */
sr_strings sr_outputs_outdated_targets(const sr_launch *launch);

/* Returns whether `file` exists, and was made by another step than the link `key` now has. */
bool sr_outputs_link_is_outdated(const sr_launch *launch, sr_step_key key, const char *file);

#endif
