#include "runtime/model/json.h"

#include <string.h>

#define BLANKS " \t\n"

typedef struct {
    const char *text, *at;
    const char *nul; /* The first \u0000. */
} cursor;

static const char *string_end(const char *at, const char **nul) {
    for (at++; *at && *at != '"'; at++) {
        *nul = !*nul && *at == '\\' && sr_text_starts(at, "\\u0000") ? at : *nul;
        at += *at == '\\' && at[1];
    }
    return at + (*at == '"');
}

/* cJSON takes every control character for a blank. */
static void skip_punctuation(cursor *place) {
    while (*place->at && ((unsigned char)*place->at <= ' ' || strchr(",:]}", *place->at))) {
        place->at++;
    }
}

/* Walks the text beside the tree, whose depth cJSON bounds.
   The deprecated `valueint` keeps each node's offset. */
static void locate(cursor *place, cJSON *node) {
    skip_punctuation(place);
    node->valueint = (int)(place->at - place->text);
    if (node->string) {
        place->at = string_end(place->at, &place->nul);
        skip_punctuation(place);
    }
    const char *start = place->at;
    if (cJSON_IsString(node)) {
        place->at = string_end(start, &place->nul);
    } else {
        place->at +=
            cJSON_IsArray(node) || cJSON_IsObject(node) ? 1 : strspn(start, "+-.0123456789Eaeflnrstu");
    }
    if (cJSON_IsNumber(node)) {
        node->valuestring = strndup(start, (size_t)(place->at - start));
    }
    for (cJSON *child = node->child; child; child = child->next) {
        locate(place, child);
    }
}

static const char *guess_mistake(const char *text, const char *at) {
    const char *before = at;
    while (before > text && strchr(BLANKS, before[-1])) {
        before--;
    }
    int last = before > text ? before[-1] : '\n';
    if (!*at) {
        return "it ends too early";
    }
    if (*at == '\'' || (unsigned char)*at >= 0x80) {
        return "strings take plain double quotes, and only spaces may stand between values";
    }
    if (*at == '/' || *at == '#') {
        return "JSON has no comments; use a \"comment\" key";
    }
    if (last == '{') {
        return "a key takes double quotes";
    }
    if (strchr("]}", *at) && last == ',') {
        return "remove the comma before this";
    }
    if (strchr("[{", *at) && strchr("[:", last)) {
        return "it nests deeper than the limit of 1000";
    }
    if (strchr("[{\"", *at) && !strchr(",:[{", last)) {
        return "a comma or colon is missing before this";
    }
    return "expected a \"string\", a number, true, false, null, a list or an object";
}

/* cJSON points one past the start of a key that lacks its quote. */
static const char *true_place(const sr_source *source, const char *at) {
    const char *before = at - (at > source->text);
    while (before > source->text && strchr(BLANKS, before[-1])) {
        before--;
    }
    bool after_key_start = at > source->text + 1 && before > source->text && strchr(",{", before[-1]) &&
                           !strchr(BLANKS "[{\"0123456789", at[-1]);
    return after_key_start ? at - 1 : at;
}

cJSON *sr_json_parse(const sr_source *source, sr_diagnostics *diagnostics) {
    const char *end = source->text;
    cJSON *root = cJSON_ParseWithOpts(source->text, &end, false);
    const char *problem = NULL;
    cursor place = {source->text, source->text, NULL};
    if (!root) {
        end = true_place(source, end);
        problem = guess_mistake(source->text, end);
    } else if (*(end += strspn(end, BLANKS "\x1A"))) {
        problem = "more text follows its end";
    } else {
        locate(&place, root);
        end = place.nul;
        problem = place.nul ? "a string cannot hold \\u0000" : NULL;
    }
    if (problem) {
        sr_fail_at(diagnostics, (sr_span){source, (uint32_t)(end - source->text), 0}, "bad JSON: %s",
                   problem);
        cJSON_Delete(root);
    }
    return problem ? NULL : root;
}

sr_span sr_json_span(const sr_source *source, const cJSON *node) {
    const char *start = source->text + node->valueint;
    const char *nul = NULL;
    return (sr_span){source, (uint32_t)node->valueint,
                     *start == '"' ? (uint32_t)(string_end(start, &nul) - start) : 1};
}
