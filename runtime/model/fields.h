/* Typed access to the members of a JSON document, with a located error for whatever does not fit.
   Each function takes NULL for a member that is absent, and then gives an empty result. */
#ifndef SR_MODEL_FIELDS_H
#define SR_MODEL_FIELDS_H

#include "lang/base/language.h"
#include "lang/base/map.h"
#include "runtime/model/json.h"

typedef struct {
    sr_arena *arena;
    const sr_source *source;
    sr_diagnostics *diagnostics;
    size_t errors;
    sr_map texts; /* Interned, as a large model repeats few of them. */
} sr_fields;

/* Reports an error at the node, unless there are too many already. */
void sr_fields_fail(sr_fields *fields, const cJSON *node, const char *format, ...) SR_PRINTF(3, 4);

/* The first member of an object, or the first element of a list. */
const cJSON *sr_fields_members(sr_fields *fields, const cJSON *object);
const cJSON *sr_fields_elements(sr_fields *fields, const cJSON *list);

/* Sorts an object's members into `found` by the NULL-terminated `keys`.
   null is absent, and "comment" is ignored. */
void sr_fields_sort(sr_fields *fields, const cJSON *object, const char *const *keys, const cJSON **found);

/* A string or a number. */
const char *sr_fields_text(sr_fields *fields, const cJSON *node);

/* A list of those, or one string that is a CMake list. */
sr_strings sr_fields_texts(sr_fields *fields, const cJSON *node);

/* Parses `name`, which came from `node` and may be NULL. Returns whether it is a language. */
bool sr_fields_language(sr_fields *fields, const cJSON *node, const char *name, sr_language *language);

/* An object of CMake variables: booleans become TRUE and FALSE, and lists become CMake lists. */
sr_map sr_fields_variables(sr_fields *fields, const cJSON *object);

#endif
