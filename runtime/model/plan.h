/* The answer for one configuration: how Score-P runs each step. Plain data. */
#ifndef SR_MODEL_PLAN_H
#define SR_MODEL_PLAN_H

#include "runtime/model/model.h"

typedef struct {
    sr_language language;
    sr_strings arguments;  /* Sorted. */
    sr_strings components; /* Sorted. */
} sr_planned_step;

typedef struct {
    const sr_target *target;
    bool selected; /* By --target, or because there is none. */
    SR_VECTOR(sr_planned_step)
    compiles;                    /* In order of language. Empty if its own code is not instrumented. */
    const sr_planned_step *link; /* NULL where Score-P does not link. */
} sr_planned_target;

typedef struct {
    const sr_model *model;
    SR_VECTOR(sr_planned_target) targets; /* Every target that the project builds, sorted by name. */
    sr_strings components;                /* Of all steps, sorted. */
    sr_strings path_options;              /* The names of the options that are declared `path`, sorted. */
} sr_plan;

#endif
