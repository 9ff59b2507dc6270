/* A JSON document that a person may have written.

   cJSON parses it. But cJSON keeps neither where a value stands, which messages need, nor how a number is
   spelled, and the version 9.10 must not become 9.1. This adds both to its tree. Private to runtime/model. */
#ifndef SR_MODEL_JSON_DOCUMENT_H
#define SR_MODEL_JSON_DOCUMENT_H

#include <cjson/cJSON.h>

#include "lang/support/diagnostics.h"

/* Returns the tree, which the caller frees with cJSON_Delete. A number's `valuestring` is its spelling.
   Reports and returns NULL for bad syntax, for text after the end, and for a NUL in a string. */
cJSON *sr_json_parse(const sr_source *source, sr_diagnostics *diagnostics);

/* Returns where a node of such a tree starts, which is at its key if it has one. */
sr_span sr_json_span(const sr_source *source, const cJSON *node);

#endif
