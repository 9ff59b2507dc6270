/* The answer for one configuration: how Score-P runs each step. Plain data. */
#ifndef SR_PLAN_PLAN_H
#define SR_PLAN_PLAN_H

#include "runtime/model/model.h"

/* How Score-P runs a target's link, or those of its compiles in one language that get the same arguments. */
typedef struct {
    /* What reports call it: "link", or the name of the first compile step that it stands for. */
    const char *name;
    sr_language language;
    bool shares_language;  /* The target has another compile in this language, so reports show the sources. */
    sr_strings sources;    /* The files that it compiles, as far as the model lists them, sorted. */
    sr_strings arguments;  /* Those of the instrumenter, sorted. */
    sr_strings components; /* Those that the installation must have for it, sorted. */
} sr_planned_step;

typedef struct {
    const sr_target *target;
    bool selected; /* A --target selects it, or there is no --target. */
    /* They are in the order of their languages. There are none if the target's code is not instrumented. */
    SR_VECTOR(sr_planned_step) compiles;
    const sr_planned_step *link; /* It is NULL where Score-P does not link. */
} sr_planned_target;

typedef struct {
    const sr_model *model;
    SR_VECTOR(sr_planned_target) targets; /* Every target that the project builds, sorted by name. */
    sr_strings components;                /* Of all steps, sorted. */
    sr_strings path_options;              /* The names of the options that are declared `path`, sorted. */
} sr_plan;

#endif
