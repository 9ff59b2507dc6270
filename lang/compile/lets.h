/* The names that `let` gives to conditions. A name belongs to its file, unless it starts with "@". It may be
   used above its definition. Private to lang/compile. */
#ifndef SR_COMPILE_LETS_H
#define SR_COMPILE_LETS_H

#include "lang/compile/compilation.h"

/* Fills the `bindings` of all units, and the compilation's `shared_bindings` and `ordered_bindings`. It
   reports a name that is defined twice, that is defined in terms of itself, or that starts a chain longer
   than SR_MAX_LET_DEPTH. */
void sr_lets_bind(sr_compilation *compilation);

/* If the condition is nothing but a `let` name that the unit sees, returns its binding. Otherwise returns
   NULL. */
sr_binding *sr_lets_find(const sr_unit *unit, const sr_condition *condition);

/* Returns the late tests in a condition, which may be NULL, and in the `let` names that it uses. These must
   be ordered already. */
sr_late_tests sr_lets_late_tests(const sr_unit *unit, const sr_condition *condition);

#endif
