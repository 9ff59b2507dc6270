/* Whether a condition can ever be true, whatever the model. Private to lang/compile. */
#ifndef SR_COMPILE_SATISFY_H
#define SR_COMPILE_SATISFY_H

#include "lang/compile/compilation.h"

/* A condition together with its file, which gives its `let` names and `rules.dir` their meaning. */
typedef struct {
    const sr_unit *unit;
    const sr_condition *condition;
} sr_scoped_condition;

/* Returns whether there are values for which `holds` is true while `fails`, unless that is NULL, is false. If
   it cannot tell within its limits it returns true, so only false is a certain answer. Both conditions must
   be free of errors. */
bool sr_satisfy(sr_scoped_condition holds, const sr_scoped_condition *fails);

/* Returns false only if the condition is certain to hold at no compile step. */
bool sr_satisfy_at_compile(sr_scoped_condition holds);

#endif
