#include "runtime/model/json/fields.h"

#include <string.h>

#include "lang/domain/value.h"
#include "lang/support/suggest.h"

/* A file with this many errors is likely no model at all, and further ones are not reported. */
enum { MOST_ERRORS = 20 };

void sr_fields_fail(sr_fields *fields, const cJSON *node, const char *format, ...) {
    if (fields->errors++ >= MOST_ERRORS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = sr_text_vformat(fields->arena, format, arguments);
    va_end(arguments);
    sr_fail_at(fields->diagnostics, sr_json_span(fields->source, node), "%s", message);
    if (fields->errors == MOST_ERRORS) {
        sr_fail(fields->diagnostics, "stopped reading '%s' after %d errors", fields->source->name,
                MOST_ERRORS);
    }
}

/* Returns whether there is a node and it fits. Reports one that does not. */
static bool expect(sr_fields *fields, const cJSON *node, bool fits, const char *wanted) {
    if (node && !fits) {
        sr_fields_fail(fields, node, "expected %s", wanted);
    }
    return node && fits;
}

const cJSON *sr_fields_members(sr_fields *fields, const cJSON *object) {
    if (!expect(fields, object, cJSON_IsObject(object), "an object, {...}")) {
        return NULL;
    }
    return object->child;
}

const cJSON *sr_fields_elements(sr_fields *fields, const cJSON *list) {
    if (!expect(fields, list, cJSON_IsArray(list), "a list, [...]")) {
        return NULL;
    }
    return list->child;
}

static void report_unknown_key(sr_fields *fields, const cJSON *member, const char *const *keys) {
    sr_strings known = {0};
    for (; *keys; keys++) {
        SR_PUSH(fields->arena, known, *keys);
    }
    const char *hint = sr_suggest_hint(fields->arena, member->string, known);
    if (!*hint) {
        hint = sr_text_format(fields->arena, "; the keys here are %s",
                              sr_strings_join(fields->arena, known, ", "));
    }
    sr_fields_fail(fields, member, "unknown key '%s'%s", member->string, hint);
}

void sr_fields_pick(sr_fields *fields, const cJSON *object, const char *const *keys, const cJSON **found) {
    const cJSON *member = sr_fields_members(fields, object);
    for (; member && fields->errors < MOST_ERRORS; member = member->next) {
        size_t i = 0;
        while (keys[i] && strcmp(keys[i], member->string) != 0) {
            i++;
        }
        if (!keys[i]) {
            if (strcmp(member->string, "comment") != 0) {
                report_unknown_key(fields, member, keys);
            }
        } else if (found[i]) {
            sr_fields_fail(fields, member, "'%s' is given twice", keys[i]);
        } else if (!cJSON_IsNull(member)) {
            found[i] = member;
        }
    }
}

const char *sr_fields_text(sr_fields *fields, const cJSON *node) {
    if (!expect(fields, node, node && node->valuestring, "a \"string\"")) {
        return NULL;
    }
    return sr_map_intern(fields->arena, &fields->texts, node->valuestring);
}

sr_strings sr_fields_texts(sr_fields *fields, const cJSON *node) {
    if (cJSON_IsString(node)) {
        return sr_text_split(fields->arena, node->valuestring, ";");
    }
    sr_strings texts = {0};
    for (const cJSON *element = sr_fields_elements(fields, node); element; element = element->next) {
        const char *text = sr_fields_text(fields, element);
        if (text) {
            SR_PUSH(fields->arena, texts, text);
        }
    }
    return texts;
}

bool sr_fields_language(sr_fields *fields, const cJSON *node, const char *name, sr_language *language) {
    if (!name) {
        return false;
    }
    if (sr_value_in_list(name, "C++;CPP")) {
        name = "CXX";
    }
    if (!sr_language_parse(name, language)) {
        sr_fields_fail(fields, node, "unknown language '%s'; the languages are C, CXX, Fortran, CUDA and HIP",
                       name);
        return false;
    }
    return true;
}

/* Returns a string, a number or a boolean as CMake would hold it. Anything else is reported, and empty. */
static const char *single_value(sr_fields *fields, const cJSON *node) {
    if (cJSON_IsBool(node)) {
        return cJSON_IsTrue(node) ? "TRUE" : "FALSE";
    }
    const char *text = sr_fields_text(fields, node);
    if (!text) {
        return "";
    }
    return text;
}

static const char *variable_value(sr_fields *fields, const cJSON *node) {
    if (!cJSON_IsArray(node)) {
        return single_value(fields, node);
    }
    sr_strings elements = {0};
    for (const cJSON *element = node->child; element; element = element->next) {
        SR_PUSH(fields->arena, elements, single_value(fields, element));
    }
    return sr_strings_join(fields->arena, elements, ";");
}

sr_map sr_fields_variables(sr_fields *fields, const cJSON *object) {
    sr_map variables = {0};
    for (const cJSON *member = sr_fields_members(fields, object); member; member = member->next) {
        if (sr_map_find(&variables, member->string)) {
            sr_fields_fail(fields, member, "'%s' is given twice", member->string);
        } else if (!cJSON_IsNull(member)) {
            sr_map_set(fields->arena, &variables, member->string, variable_value(fields, member));
        }
    }
    return variables;
}

const char *sr_fields_tidy_path(sr_fields *fields, const char *path) {
    while (path && sr_text_starts(path, "./")) {
        path += strlen("./");
    }
    if (!path || !*path) {
        return ".";
    }
    if (path[1] && sr_text_ends(path, "/")) {
        return sr_text_slice(fields->arena, path, strlen(path) - 1);
    }
    return path;
}
