/* The answer for one configuration: how Score-P runs each step. Plain data. */
#ifndef SR_PLAN_PLAN_H
#define SR_PLAN_PLAN_H

#include "runtime/model/model.h"

/* How Score-P runs a target's link, or those of its compiles in one language that get the same answer. */
typedef struct {
    /* What reports call it: "link", the language of a compile, or "C.2" and so on for further ones in C. */
    const char *name;
    sr_language language;
    /* It is not for all of the target's sources in its language: others have another step, or are skipped.
       Only then do its `sources` matter. */
    bool shares_language;
    sr_strings sources;     /* The files that it compiles, as far as the model lists them, sorted. */
    sr_strings arguments;   /* Those of the instrumenter, sorted. */
    sr_strings flags;       /* The words to add to the end of the compiler's command, in this order. */
    sr_strings components;  /* Those that the installation must have for it, sorted. */
    sr_strings environment; /* Only a link has this: "NAME=VALUE" for each variable of the run, sorted. */
} sr_planned_step;

typedef SR_VECTOR(sr_planned_step) sr_planned_steps;

typedef struct {
    const sr_target *target;
    bool selected; /* A --target selects it, or there is no --target. */
    /* They are in the order of their languages, and within one the step with the most sources comes first.
       There are none if none of the target's code is instrumented. */
    sr_planned_steps compiles;
    /* What `skip source` leaves plain in a target that has `compiles`: at most one step for each language,
       in their order, with no more than a name and sources. It may be all of a language. */
    sr_planned_steps skipped;
    const sr_planned_step *link; /* It is NULL where Score-P does not link. */
} sr_planned_target;

typedef struct {
    const sr_model *model;
    SR_VECTOR(sr_planned_target) targets; /* Every target that the project builds, sorted by name. */
    sr_strings components;                /* Of all steps, sorted. */
    sr_strings path_options;              /* The names of the options that are declared `path`, sorted. */
    sr_strings recorded;                  /* What its programs will record, in words for a person. */
} sr_plan;

#endif
