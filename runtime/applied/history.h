/* What a new plan takes over from the one that it replaces, so that evidence costs no needless work and fails
   no build.

   Evidence comes late: a link finds that its program never starts MPI when all of its sources have been
   compiled with --mpp=mpi. If a compile only changes in arguments that are declared `link_only`, its objects
   stay good. A link that changes keeps its old arguments to fall back on. */
#ifndef SR_APPLIED_HISTORY_H
#define SR_APPLIED_HISTORY_H

#include "lang/bytecode/program.h"
#include "runtime/stored/plan.h"

typedef struct {
    sr_table plan;    /* It is the stored plan, or is empty. */
    bool by_evidence; /* Nothing but the evidence has changed since that was made. */
    /* The new plan has errors, and so only its safe changes are made. `blamed` is the set of the targets that
       they name. */
    bool has_errors;
    sr_map blamed;
} sr_plan_history;

/* Turns the errors into warnings, and notes them in the history. */
void sr_history_forgive_errors(sr_plan_history *history, sr_diagnostics *diagnostics);

/* Returns what to store under the key, where the rules have come to `planned`. */
sr_stored_step sr_history_continue(sr_arena *arena, const sr_plan_history *history, const sr_program *program,
                                   sr_step_key key, sr_stored_step planned);

#endif
