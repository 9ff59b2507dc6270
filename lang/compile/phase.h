/* When a rule runs, and what it may give at that time. Private to lang/compile.

   An evaluation first settles the facts, then chooses the arguments, and then runs the rules that test them.
   A rule cannot give what was settled before it runs. */
#ifndef SR_COMPILE_PHASE_H
#define SR_COMPILE_PHASE_H

#include "lang/compile/compilation.h"

/* Returns the phase of a rule whose condition has the given late tests. */
sr_phase sr_phase_of(const sr_statement *rule, sr_late_tests late);

/* Returns a message that says why such a rule may not give this kind of output, or NULL if it may. */
const char *sr_phase_refuses(sr_phase phase, sr_late_tests late, sr_output_kind kind);

#endif
