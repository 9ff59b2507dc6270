/* The generator expressions for logic, comparisons, text and lists. The table at the end names them. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/domain/value.h"
#include "lang/regex/regex.h"
#include "runtime/cmake/genex/call.h"

enum { MOST_JOINED = 1 << 20 };

static bool is_bit(const char *text) {
    return sr_text_equal(text, "0") || sr_text_equal(text, "1");
}

static const char *nothing(const sr_genex_call *call) {
    (void)call;
    return "";
}

/* Returns all the text after the colon, in which a comma is only a character. */
static const char *content(const sr_genex_call *call) {
    return sr_strings_join(call->context->arena, call->parameters, ",");
}

static const char *all_as_list(const sr_genex_call *call) {
    return sr_strings_join(call->context->arena, call->parameters, ";");
}

static const char *rest_as_list(const sr_genex_call *call) {
    return sr_strings_join(call->context->arena, sr_genex_rest(call), ";");
}

/* The characters that cannot be written as they are inside an expression. */
static const char *character(const sr_genex_call *call) {
    if (sr_text_equal(call->name, "ANGLE-R")) {
        return ">";
    }
    if (sr_text_equal(call->name, "COMMA")) {
        return ",";
    }
    if (sr_text_equal(call->name, "SEMICOLON")) {
        return ";";
    }
    return "\"";
}

/* AND and OR. One "0" decides an AND and one "1" an OR, even if the other operands are unknown. */
static const char *connective(const sr_genex_call *call) {
    bool deciding = sr_text_equal(call->name, "OR");
    if (sr_strings_have(call->parameters, sr_genex_truth(deciding))) {
        return sr_genex_truth(deciding);
    }
    SR_EACH(operand, call->parameters) {
        if (!is_bit(*operand)) {
            return NULL;
        }
    }
    return sr_genex_truth(!deciding);
}

static const char *negation(const sr_genex_call *call) {
    if (!is_bit(call->first)) {
        return NULL;
    }
    return sr_genex_truth(sr_text_equal(call->first, "0"));
}

static const char *choice(const sr_genex_call *call) {
    if (sr_text_equal(call->first, "1")) {
        return call->parameters.items[1];
    }
    if (sr_text_equal(call->first, "0")) {
        return call->parameters.items[2];
    }
    return NULL;
}

static const char *boolean(const sr_genex_call *call) {
    return sr_genex_truth(sr_value_is_true(call->first));
}

/* A comparison holds if its name has the word for the operands' order, as LESS_EQUAL has LESS and EQUAL. */
static const char *comparison_result(const sr_genex_call *call, int order) {
    const char *word = "EQUAL";
    if (order < 0) {
        word = "LESS";
    } else if (order > 0) {
        word = "GREATER";
    }
    return sr_genex_truth(strstr(call->name, word) != NULL);
}

static const char *compare_texts(const sr_genex_call *call) {
    return comparison_result(call, strcmp(call->first, call->second));
}

static const char *compare_versions(const sr_genex_call *call) {
    return comparison_result(call, sr_value_compare_versions(call->first, call->second));
}

/* Reads an integer as C spells it, or in binary after "0b". */
static bool parse_integer(const char *text, long *value) {
    const char *digits = text;
    if (*text == '-' || *text == '+') {
        digits++;
    }
    if (!isdigit((unsigned char)*digits)) {
        return false;
    }
    int base = 0;
    if (strncasecmp(digits, "0b", 2) == 0) {
        digits += 2;
        base = 2;
    }
    char *end = NULL;
    errno = 0;
    *value = strtol(digits, &end, base);
    if (*end || errno || *value < 0) {
        return false;
    }
    if (*text == '-') {
        *value = -*value;
    }
    return true;
}

static const char *equal_numbers(const sr_genex_call *call) {
    long left = 0;
    long right = 0;
    if (!parse_integer(call->first, &left) || !parse_integer(call->second, &right)) {
        return NULL;
    }
    return sr_genex_truth(left == right);
}

static const char *in_list(const sr_genex_call *call) {
    sr_arena *arena = call->context->arena;
    return sr_genex_truth(
        strstr(sr_text_format(arena, ";%s;", call->second), sr_text_format(arena, ";%s;", call->first)) &&
        !strchr(call->first, ';'));
}

static const char *change_case(const sr_genex_call *call, int (*change)(int)) {
    char *text = sr_text_copy(call->context->arena, content(call));
    for (char *at = text; *at; at++) {
        *at = (char)change((unsigned char)*at);
    }
    return text;
}

static const char *lower_case(const sr_genex_call *call) {
    return change_case(call, tolower);
}

static const char *upper_case(const sr_genex_call *call) {
    return change_case(call, toupper);
}

static const char *join(const sr_genex_call *call) {
    sr_arena *arena = call->context->arena;
    sr_strings elements = sr_text_split(arena, call->first, ";");
    const char *glue = sr_strings_join(arena, sr_genex_rest(call), ",");
    if (elements.count * strlen(glue) > MOST_JOINED) {
        return NULL;
    }
    return sr_strings_join(arena, elements, glue);
}

static const char *remove_duplicates(const sr_genex_call *call) {
    sr_arena *arena = call->context->arena;
    sr_strings elements = sr_text_split(arena, call->first, ";");
    sr_map seen = {0};
    SR_EACH(element, elements) {
        sr_map_mark(arena, &seen, *element);
    }
    return sr_strings_join(arena, sr_map_keys(arena, &seen), ";");
}

static const char *filter(const sr_genex_call *call) {
    sr_arena *arena = call->context->arena;
    bool include = sr_text_equal(call->second, "INCLUDE");
    const char *problem = NULL;
    const sr_regex *pattern = sr_regex_compile(arena, call->parameters.items[2], SR_REGEX_CMAKE, &problem);
    if (!pattern || (!include && !sr_text_equal(call->second, "EXCLUDE"))) {
        return NULL;
    }
    sr_strings elements = sr_text_split(arena, call->first, ";");
    sr_strings kept = {0};
    SR_EACH(element, elements) {
        if (sr_regex_matches(pattern, *element) == include) {
            SR_PUSH(arena, kept, *element);
        }
    }
    return sr_strings_join(arena, kept, ";");
}

const sr_genex_meaning sr_genex_operations[] = {
    {"0", 1, SR_GENEX_MANY, true, nothing},
    {"1", 1, SR_GENEX_MANY, true, content},
    {"LINK_ONLY", 1, SR_GENEX_MANY, true, content},
    {"BUILD_INTERFACE", 1, SR_GENEX_MANY, true, content},
    {"BUILD_LOCAL_INTERFACE", 1, SR_GENEX_MANY, true, content},
    {"INSTALL_INTERFACE", 1, SR_GENEX_MANY, true, nothing},
    {"COMPILE_ONLY", 1, SR_GENEX_MANY, true, nothing},
    {"HOST_LINK", 1, SR_GENEX_MANY, true, all_as_list},
    {"DEVICE_LINK", 1, SR_GENEX_MANY, true, nothing},
    {"LINK_LIBRARY", 1, SR_GENEX_MANY, true, rest_as_list},
    {"LINK_GROUP", 1, SR_GENEX_MANY, true, rest_as_list},
    {"AND", 1, SR_GENEX_MANY, true, connective},
    {"OR", 1, SR_GENEX_MANY, true, connective},
    {"IF", 3, 3, true, choice},
    {"NOT", 1, 1, false, negation},
    {"BOOL", 1, 1, false, boolean},
    {"STREQUAL", 2, 2, false, compare_texts},
    {"STRLESS*", 2, 2, false, compare_texts},
    {"STRGREATER*", 2, 2, false, compare_texts},
    {"VERSION_*", 2, 2, false, compare_versions},
    {"EQUAL", 2, 2, false, equal_numbers},
    {"IN_LIST", 2, 2, false, in_list},
    {"LOWER_CASE", 1, SR_GENEX_MANY, false, lower_case},
    {"UPPER_CASE", 1, SR_GENEX_MANY, false, upper_case},
    {"JOIN", 2, SR_GENEX_MANY, false, join},
    {"REMOVE_DUPLICATES", 1, 1, true, remove_duplicates},
    {"FILTER", 3, 3, false, filter},
    {"ANGLE-R", 0, SR_GENEX_MANY, true, character},
    {"COMMA", 0, SR_GENEX_MANY, true, character},
    {"SEMICOLON", 0, SR_GENEX_MANY, true, character},
    {"QUOTE", 0, SR_GENEX_MANY, true, character},
    {"TARGET_NAME", 1, SR_GENEX_MANY, false, content},
    {0},
};
