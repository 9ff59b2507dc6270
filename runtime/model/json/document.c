#include "runtime/model/json/document.h"

#include <string.h>

#include "runtime/model/json/syntax_error.h"

/* A place in a text that cJSON has accepted. */
typedef struct {
    const char *text;
    const char *at;
    const char *first_nul; /* The first \u0000 so far, at which cJSON would have cut its string short. */
} cursor;

/* Moves from the opening quote of a string to what follows its closing one. */
static void skip_string(cursor *place) {
    const char *at = place->at + 1;
    for (; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1]) {
            if (!place->first_nul && sr_text_starts(at, "\\u0000")) {
                place->first_nul = at;
            }
            at++;
        }
    }
    if (*at == '"') {
        at++;
    }
    place->at = at;
}

/* Moves to the start of the next key or value. cJSON takes every control character for a blank. */
static void skip_punctuation(cursor *place) {
    while (*place->at && ((unsigned char)*place->at <= ' ' || strchr(",:]}", *place->at))) {
        place->at++;
    }
}

/* Walks the text beside the tree, whose depth cJSON limits, and keeps each node's offset in its `valueint`.
   cJSON has deprecated that field, and nothing else reads it. */
static void locate(cursor *place, cJSON *node) {
    skip_punctuation(place);
    node->valueint = (int)(place->at - place->text);
    if (node->string) {
        skip_string(place);
        skip_punctuation(place);
    }
    if (cJSON_IsString(node)) {
        skip_string(place);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        place->at++;
        for (cJSON *child = node->child; child; child = child->next) {
            locate(place, child);
        }
    } else {
        /* These are the characters of numbers, and of true, false and null. */
        size_t length = strspn(place->at, "+-.0123456789Eaeflnrstu");
        if (cJSON_IsNumber(node)) {
            node->valuestring = strndup(place->at, length);
        }
        place->at += length;
    }
}

/* Locates the nodes of a parsed text, which cJSON read up to `end`. Returns what is wrong with it, if any. */
static sr_json_error locate_and_check(const char *text, cJSON *root, const char *end) {
    /* Some DOS editors end a file with Control-Z. */
    end += strspn(end, " \t\n\x1A");
    if (*end) {
        return (sr_json_error){.at = end, .cause = "more text follows its end"};
    }
    cursor place = {.text = text, .at = text};
    locate(&place, root);
    if (place.first_nul) {
        return (sr_json_error){.at = place.first_nul, .cause = "a string cannot hold \\u0000"};
    }
    return (sr_json_error){0};
}

cJSON *sr_json_parse(const sr_source *source, sr_diagnostics *diagnostics) {
    const char *end = source->text;
    cJSON *root = cJSON_ParseWithOpts(source->text, &end, false);
    sr_json_error error = {0};
    if (root) {
        error = locate_and_check(source->text, root, end);
    } else {
        error = sr_json_explain_error(source->text, end);
    }
    if (!error.cause) {
        return root;
    }
    sr_span place = {.source = source, .offset = (uint32_t)(error.at - source->text)};
    sr_fail_at(diagnostics, place, "bad JSON: %s", error.cause);
    cJSON_Delete(root);
    return NULL;
}

sr_span sr_json_span(const sr_source *source, const cJSON *node) {
    sr_span span = {.source = source, .offset = (uint32_t)node->valueint, .length = 1};
    const char *start = source->text + span.offset;
    if (*start == '"') {
        cursor place = {.text = source->text, .at = start};
        skip_string(&place);
        span.length = (uint32_t)(place.at - start);
    }
    return span;
}
