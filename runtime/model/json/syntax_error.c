#include "runtime/model/json/syntax_error.h"

#include <string.h>

#define BLANKS " \t\n"

/* Returns the last character before `at` that is no blank, or a line end if there is none. */
static char character_before(const char *text, const char *at) {
    while (at > text && strchr(BLANKS, at[-1])) {
        at--;
    }
    if (at == text) {
        return '\n';
    }
    return at[-1];
}

/* Where a key should start and there is no quote, cJSON stops one character too late. This goes back. */
static const char *find_place(const char *text, const char *stop) {
    if (stop > text && strchr(",{", character_before(text, stop - 1)) &&
        !strchr(BLANKS "[{\"0123456789", stop[-1])) {
        return stop - 1;
    }
    return stop;
}

/* Names the cause from the character that cJSON could not take, and from the one before it. */
static const char *name_cause(char previous, char next) {
    if (!next) {
        return "it ends too early";
    }
    if (next == '\'' || (unsigned char)next >= 0x80) {
        return "strings take plain double quotes, and only spaces may stand between values";
    }
    if (next == '/' || next == '#') {
        return "JSON has no comments; use a \"comment\" key";
    }
    if (previous == '{') {
        return "a key takes double quotes";
    }
    if (previous == ',' && strchr("]}", next)) {
        return "remove the comma before this";
    }
    if (strchr("[:", previous) && strchr("[{", next)) {
        return "it nests deeper than the limit of 1000";
    }
    if (!strchr(",:[{", previous) && strchr("[{\"", next)) {
        return "a comma or colon is missing before this";
    }
    return "expected a \"string\", a number, true, false, null, a list or an object";
}

sr_json_error sr_json_explain_error(const char *text, const char *stop) {
    const char *at = find_place(text, stop);
    return (sr_json_error){.at = at, .cause = name_cause(character_before(text, at), *at)};
}
