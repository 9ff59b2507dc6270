/* The short forms of the command line, each of which stands for a rule:

       --user          always => --user
       --skip 'test*'  target.name like "test*" => skip

   Which options Score-P has is declared in the rules. So a short form starts as an empty layer, and gets its
   text only when all other rules are at hand. Private to runtime/session. */
#ifndef SR_SESSION_SHORT_FORMS_H
#define SR_SESSION_SHORT_FORMS_H

#include "runtime/session/session.h"

/* Gives the layer that was last opened the empty file of a short form. `directory` is its `rules.dir`. */
void sr_short_forms_add(sr_session *session, const char *word, const char *directory);

/* Writes the rule of each short form into its file. Reports and returns false if one is wrong. If the other
   rules have errors, it leaves the files empty, and the errors to the compiler. */
bool sr_short_forms_expand(sr_session *session);

/* Warns of each --skip that matches no target in any of the session's views. */
void sr_short_forms_warn_of_unmatched(const sr_session *session);

#endif
