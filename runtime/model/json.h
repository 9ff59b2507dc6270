/* JSON that a person wrote: cJSON, with places for messages and without its leniency. */
#ifndef SR_MODEL_JSON_H
#define SR_MODEL_JSON_H

#include <cjson/cJSON.h>

#include "lang/base/diagnostics.h"

/* Reports and returns NULL for bad syntax, text after the end, and a NUL in a string. Free it with
   cJSON_Delete. A number's `valuestring` is its spelling, so that the version 9.10 does not become 9.1. */
cJSON *sr_json_parse(const sr_source *source, sr_diagnostics *diagnostics);

/* Where a node of such a document starts: at its key, if it has one. */
sr_span sr_json_span(const sr_source *source, const cJSON *node);

#endif
