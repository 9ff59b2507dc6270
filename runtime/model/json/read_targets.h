/* Reading the "targets" of a model file. Private to runtime/model. */
#ifndef SR_MODEL_JSON_READ_TARGETS_H
#define SR_MODEL_JSON_READ_TARGETS_H

#include "runtime/model/json/fields.h"
#include "runtime/model/model.h"

/* Fills the model's targets from `list`, which may be NULL, and adds the imported ones that only links name.
   Returns whether the list has files that are written only for a project that `lists_files`. */
bool sr_model_read_targets(sr_fields *fields, const cJSON *list, sr_model *model);

#endif
