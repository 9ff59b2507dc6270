/* Libraries that are instrumented in one tree and linked in another.

   Each applied tree keeps a table of what its libraries need of the links over them. A tree that links one of
   them turns its entry into a rule, so that it competes and can be explained like any other. A library is
   traced to its tree by its path. Within a superbuild its name is enough, since there it is mostly installed
   first. */
#ifndef SR_APPLIED_OTHER_TREES_H
#define SR_APPLIED_OTHER_TREES_H

#include "runtime/session/session.h"

/* Returns the table for the libraries of a session that has its plans. */
const char *sr_other_trees_table(const sr_session *session);

/* What a project takes from other trees. */
typedef struct {
    sr_strings names;  /* These are the instrumented libraries that it links. */
    const char *rules; /* They give the links over those what they need. It may be "". */
    sr_strings tables; /* These are the paths of the tables whose change could change this. */
} sr_other_libraries;

/* Looks up the libraries that a session's models link. `related` are the other trees of its superbuild. */
sr_other_libraries sr_other_trees_find(const sr_session *session, sr_strings related);

#endif
