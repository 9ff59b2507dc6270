/* The format of expected.txt. Users store such files, so the format never changes. For the same reason it
   holds nothing that depends on the machine, no place in a rules file, and none of our own wording. */
#ifndef SR_GOLDEN_RENDER_H
#define SR_GOLDEN_RENDER_H

#include "runtime/session/session.h"

/* Returns the lines of the golden for a session's answer: the targets, the messages, and the exit status. */
sr_strings sr_golden_render(const sr_session *session, const sr_evaluation *answer);

#endif
