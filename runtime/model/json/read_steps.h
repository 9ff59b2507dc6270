/* Reading how a target of a model file is compiled and linked. Private to runtime/model. */
#ifndef SR_MODEL_JSON_READ_STEPS_H
#define SR_MODEL_JSON_READ_STEPS_H

#include "runtime/model/json/fields.h"
#include "runtime/model/model.h"

/* The members of a target's object that describe its steps. Any of them may be NULL. */
typedef struct {
    const cJSON *steps, *languages, *link_language, *flags, *sources;
} sr_step_members;

/* Fills in the `compiles` and the `link` of a target whose own links have been read. */
void sr_model_read_steps(sr_fields *fields, sr_step_members members, sr_target *target);

#endif
