/* The installations that a session can choose from. The choice itself is sr_session_plan. */
#ifndef SR_SESSION_CHOOSE_INSTALLATION_H
#define SR_SESSION_CHOOSE_INSTALLATION_H

#include "runtime/session/session.h"

/* Stores the prefixes that --scorep gives or, without that option, those that the environment offers. If a
   --scorep is wrong, reports that and returns false. */
bool sr_session_list_candidates(const sr_session *session, sr_strings *prefixes);

/* Reads the installation at a prefix with the declarations of the session's compiled rules. If it is
   unusable, reports a warning and returns NULL. */
sr_installation *sr_session_read_candidate(const sr_session *session, const char *prefix);

#endif
