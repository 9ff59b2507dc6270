/* Noticing that `test` was run without the rules that its cases are about.

   A case ignores the machine's rules, so a site's have to be named with --rules. If that is forgotten,
   --update would replace every golden with the answer of the shipped rules. No golden says which rules it was
   made with, so the sign is that a case is given no --rules although rules files lie about. */
#ifndef SR_GOLDEN_OMITTED_RULES_H
#define SR_GOLDEN_OMITTED_RULES_H

#include "runtime/session/session.h"

/* What was found around the cases so far, which saves looking again for their neighbours. Start one by
   setting the arena. */
typedef struct {
    sr_arena *arena;
    sr_map by_parent;
} sr_nearby_rules;

/* Returns a rules file that the session of the case in `folder` seems to have been meant to load, or NULL.
   `searched` is the folder in which `test` was told to look for cases. */
const char *sr_omitted_rules_find(sr_nearby_rules *nearby, const sr_session *session, const char *folder,
                                  const char *searched);

/* Returns a folder that a --rules of the session names although it holds no rules file, or NULL. */
const char *sr_omitted_rules_find_empty(const sr_session *session);

#endif
