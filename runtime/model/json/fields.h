/* Typed access to the members of a JSON document, with a located error for whatever does not fit.
   Each function takes NULL for a member that is absent, and then gives an empty result.
   Private to runtime/model. */
#ifndef SR_MODEL_JSON_FIELDS_H
#define SR_MODEL_JSON_FIELDS_H

#include "lang/domain/language.h"
#include "lang/support/map.h"
#include "runtime/model/json/document.h"

/* The state of reading one document. */
typedef struct {
    sr_arena *arena; /* It gets all that is read, which so outlasts the document. */
    const sr_source *source;
    sr_diagnostics *diagnostics;
    size_t errors;
    sr_map texts; /* It has one copy of each text, since a large model repeats the same few. */
} sr_fields;

/* Reports an error at the node, unless there are too many already. */
void sr_fields_fail(sr_fields *fields, const cJSON *node, const char *format, ...) SR_PRINTF(3, 4);

/* Return the first member of an object, and the first element of a list. */
const cJSON *sr_fields_members(sr_fields *fields, const cJSON *object);
const cJSON *sr_fields_elements(sr_fields *fields, const cJSON *list);

/* Puts each member of an object into `found`, at the index that its key has among the NULL-terminated `keys`.
   A member that is null counts as absent, and "comment" is ignored. Any other key is an error. */
void sr_fields_pick(sr_fields *fields, const cJSON *object, const char *const *keys, const cJSON **found);

/* Returns a string, or a number as it is spelled. */
const char *sr_fields_text(sr_fields *fields, const cJSON *node);

/* Returns the texts of a list, or the elements of one string that is a CMake list. */
sr_strings sr_fields_texts(sr_fields *fields, const cJSON *node);

/* Sets `*language` and returns true if `name` is a language. It came from `node`, and may be NULL. */
bool sr_fields_language(sr_fields *fields, const cJSON *node, const char *name, sr_language *language);

/* Returns an object of CMake variables. Booleans become TRUE and FALSE, and lists become CMake lists. */
sr_map sr_fields_variables(sr_fields *fields, const cJSON *object);

/* Returns a path without a "./" at its start or a "/" at its end. An empty or NULL one becomes ".". */
const char *sr_fields_tidy_path(sr_fields *fields, const char *path);

#endif
