/* What an applied plan says about running its programs. It comes from the stored plan alone, so a compute
   node needs neither CMake nor the rules. */
#ifndef SR_MEASURE_PROGRAMS_H
#define SR_MEASURE_PROGRAMS_H

#include "lang/domain/symptom.h"
#include "lang/support/diagnostics.h"
#include "runtime/stored/plan.h"

/* A program, shared library or module. */
typedef struct {
    sr_stored_program stored;
    bool instrumented;
    sr_strings arguments; /* Score-P's arguments for its link. */
    bool is_outdated;     /* Its file was linked by an earlier plan, or by none. */
} sr_runnable;

typedef SR_VECTOR(sr_runnable) sr_runnables;

typedef struct {
    const char *quoted_build; /* The build directory as the user has named it, for a shell. */
    const char *scorep_program;
    sr_runnables runnables;
    sr_symptoms symptoms;
    sr_strings to_compile; /* The targets with objects that an earlier plan has compiled. */
} sr_run_plan;

/* Adds what the plan that is stored in the tree `build` has. Returns false if there is none. */
bool sr_run_plan_add_tree(sr_arena *arena, sr_run_plan *plan, const char *build);

/* Returns whether it is a program, and so no library or module. */
bool sr_runnable_is_program(const sr_runnable *runnable);

/* Returns the sorted names of what lags behind the plan, and may take part in a run of the `chosen`. If there
   are none, any program may. The next build ends the lag. */
sr_strings sr_run_plan_lagging(sr_arena *arena, const sr_run_plan *plan, sr_runnables chosen);

/* Returns the plan's programs that words of the command name, by whatever path, in the order of the words. */
sr_runnables sr_run_plan_named_by(sr_arena *arena, const sr_run_plan *plan, sr_strings command);

/* Adds to `selected` those whose names match one of the globs. Reports and returns false if a glob matches
   none. */
bool sr_run_plan_select(const sr_run_plan *plan, sr_strings globs, sr_runnables *selected,
                        sr_diagnostics *diagnostics);

#endif
