/* Applying a plan that follows the project, and taking it back. */
#ifndef SR_APPLIED_APPLY_H
#define SR_APPLIED_APPLY_H

#include "runtime/applied/request.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/session/session.h"

/* Opens the build tree at `path` for the session, and changes nothing. Reports and returns false if it is
 * none. */
bool sr_applied_locate(sr_session *session, const char *path);

/* Reads the request of the plan that is applied to the tree. Reports and returns false if it has none. */
bool sr_applied_read_request(const sr_tree *tree, sr_applied_request *request);

/* Makes `request` that of the session's tree, and stores the plan for it. The session must have gone no
   further than sr_applied_locate, and afterwards has the evaluations. CMake runs only if the tree needs the
   hook, or has not recorded what the rules read. */
sr_apply_result sr_applied_apply(sr_session *session, sr_applied_request *request);

typedef enum { SR_READ_SURROUNDINGS_ANEW, SR_KEEP_SURROUNDINGS } sr_surroundings_choice;

/* Does what sr_applied_apply does, for the tree's request with the `typed` options added, or for those alone
   if it has none. Where the surroundings are read anew, a note names each that has changed. */
sr_apply_result sr_applied_keep(sr_session *session, const sr_request *typed, sr_surroundings_choice choice);

/* Takes the plan out of the tree and of its external projects. A tree without one is left as it is. */
sr_apply_result sr_applied_undo(sr_tree *tree);

#endif
