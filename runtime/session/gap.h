/* A gap is one reason why an installation cannot carry out a plan. This file words each kind of them. */
#ifndef SR_SESSION_GAP_H
#define SR_SESSION_GAP_H

#include "runtime/plan/evaluation.h"

typedef struct {
    const char *brief;     /* It is short enough for a line in the table of `find`. */
    const char *statement; /* It goes on from the installation's title, as "lacks CUDA" does. */
    const char *details;   /* These lines name the target and the rule, and say what the user can do. */
    const char *target;    /* It is NULL for a breakage. */
    const char *rule;      /* It is NULL if no one rule is the cause. */
    bool is_breakage;      /* The installation does not work at all, so the plan is not at fault. */
} sr_gap;

/* Describes a component that the evaluation requires and the installation lacks. `lack` is what
   sr_installation_lacks has returned for it. */
sr_gap sr_gap_of_component(sr_arena *arena, const sr_evaluation *evaluation, const char *component,
                           const char *lack);

/* Describes arguments of a target, quoted as for a shell, that the installation refuses for `reason`. */
sr_gap sr_gap_of_arguments(sr_arena *arena, const char *target, const char *arguments, const char *reason);

/* Describes an installation that refuses even an empty list of arguments. */
sr_gap sr_gap_of_breakage(sr_arena *arena, const char *reason);

#endif
