/* What the files of this module share, and no other module needs. */
#ifndef SR_SCOREP_STATE_H
#define SR_SCOREP_STATE_H

#include "lang/support/map.h"
#include "runtime/scorep/installation.h"
#include "runtime/scorep/summary.h"
#include "runtime/system/process.h"

struct sr_installation_state {
    sr_arena *arena;
    const sr_components *declared;
    sr_summary summary;
    sr_map lacks;        /* From a component to the answer of sr_installation_lacks. */
    sr_map refusals;     /* From joined arguments to the answer of sr_installation_refuses. */
    const char *silence; /* Set once `scorep` has hung or crashed, so that it is not waited for again. */
};

/* Runs a program that should answer at once, in the C locale. Colours are removed. */
sr_outcome sr_scorep_ask(sr_arena *arena, const char *program, sr_strings arguments);

/* The same, with one argument. */
sr_outcome sr_scorep_ask_one(sr_arena *arena, const char *program, const char *argument);

/* The line of a failed program's output that gives the reason, or else how it ended. */
const char *sr_scorep_reason(sr_arena *arena, const sr_outcome *outcome);

/* The path of scorep-config for a prefix, a folder of programs or one of the programs, or NULL. */
const char *sr_scorep_locate(sr_arena *arena, const char *place);

/* NULL if `wanted` fits a compiler that one of the `patterns` leads to, else a phrase that names both. */
const char *sr_scorep_misfit(const sr_installation *installation, sr_strings patterns,
                             sr_known_compiler wanted);

#endif
