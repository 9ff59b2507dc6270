/* The "targets" of a model file. Private to runtime/model. */
#ifndef SR_MODEL_READ_TARGETS_H
#define SR_MODEL_READ_TARGETS_H

#include "runtime/model/fields.h"
#include "runtime/model/model.h"

/* Fills the model's targets, adding the imported ones that are only named in links. `list` may be NULL. */
void sr_model_read_targets(sr_fields *fields, const cJSON *list, sr_model *model);

#endif
