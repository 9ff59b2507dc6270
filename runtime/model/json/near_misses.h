/* Warnings about a model that was written by hand, and is probably not what its author meant. Private to
   runtime/model. */
#ifndef SR_MODEL_JSON_NEAR_MISSES_H
#define SR_MODEL_JSON_NEAR_MISSES_H

#include "runtime/model/json/document.h"

/* Checks a document that was read without errors. A "comment" at its top can silence warnings for all of it,
   as in "nowarn: compiler-id". */
void sr_model_warn_of_near_misses(const sr_source *source, const cJSON *root, sr_diagnostics *diagnostics);

#endif
