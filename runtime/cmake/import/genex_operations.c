/* Generator expressions for logic, comparisons, text and lists. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/base/value.h"
#include "lang/regex/regex.h"
#include "runtime/cmake/import/genex_call.h"

enum { MOST_JOINED = 1 << 20 };

static bool is_bit(const char *text) {
    return sr_text_equal(text, "0") || sr_text_equal(text, "1");
}

static const char *nothing(const sr_genex_call *it) {
    (void)it;
    return "";
}

static const char *content(const sr_genex_call *it) {
    return sr_strings_join(it->context->arena, it->parameters, ",");
}

static const char *all_as_list(const sr_genex_call *it) {
    return sr_strings_join(it->context->arena, it->parameters, ";");
}

static const char *rest_as_list(const sr_genex_call *it) {
    return sr_strings_join(it->context->arena, sr_genex_rest(it), ";");
}

static const char *character(const sr_genex_call *it) {
    return it->name[0] == 'A' ? ">" : it->name[0] == 'C' ? "," : it->name[0] == 'S' ? ";" : "\"";
}

/* AND and OR. One deciding operand is enough, whatever the others are. */
static const char *connective(const sr_genex_call *it) {
    bool deciding = it->name[0] == 'O';
    bool all_known = true;
    SR_EACH(operand, it->parameters) {
        if (sr_text_equal(*operand, sr_genex_truth(deciding))) {
            return sr_genex_truth(deciding);
        }
        all_known = all_known && is_bit(*operand);
    }
    return all_known ? sr_genex_truth(!deciding) : NULL;
}

static const char *negation(const sr_genex_call *it) {
    return is_bit(it->first) ? sr_genex_truth(it->first[0] == '0') : NULL;
}

static const char *choice(const sr_genex_call *it) {
    return is_bit(it->first) ? it->parameters.items[it->first[0] == '1' ? 1 : 2] : NULL;
}

static const char *boolean(const sr_genex_call *it) {
    return sr_genex_truth(sr_value_is_true(it->first));
}

int sr_genex_compare_versions(const char *left, const char *right) {
    while (isdigit((unsigned char)*left) || isdigit((unsigned char)*right)) {
        char *left_end = NULL;
        char *right_end = NULL;
        unsigned long left_part = strtoul(left, &left_end, 10);
        unsigned long right_part = strtoul(right, &right_end, 10);
        if (left_part != right_part) {
            return left_part < right_part ? -1 : 1;
        }
        left = left_end + (*left_end == '.');
        right = right_end + (*right_end == '.');
    }
    return 0;
}

/* STREQUAL, VERSION_LESS_EQUAL and the like. */
static const char *comparison(const sr_genex_call *it) {
    int order =
        it->name[0] == 'V' ? sr_genex_compare_versions(it->first, it->second) : strcmp(it->first, it->second);
    return sr_genex_truth(strstr(it->name, order < 0 ? "LESS" : order > 0 ? "GREATER" : "EQUAL"));
}

static bool parse_integer(const char *text, long *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    bool binary = strncasecmp(digits, "0b", 2) == 0;
    char *end = NULL;
    errno = 0;
    *value = strtol(binary ? digits + 2 : digits, &end, binary ? 2 : 0);
    bool valid = isdigit((unsigned char)*digits) && !*end && !errno && *value >= 0;
    *value = valid && *text == '-' ? -*value : *value;
    return valid;
}

static const char *equal_numbers(const sr_genex_call *it) {
    long left = 0;
    long right = 0;
    return parse_integer(it->first, &left) && parse_integer(it->second, &right)
               ? sr_genex_truth(left == right)
               : NULL;
}

static const char *in_list(const sr_genex_call *it) {
    sr_arena *arena = it->context->arena;
    return sr_genex_truth(
        strstr(sr_text_format(arena, ";%s;", it->second), sr_text_format(arena, ";%s;", it->first)) &&
        !strchr(it->first, ';'));
}

static const char *change_case(const sr_genex_call *it) {
    char *text = sr_text_copy(it->context->arena, content(it));
    for (char *at = text; *at; at++) {
        *at = (char)(it->name[0] == 'U' ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
    }
    return text;
}

static const char *join(const sr_genex_call *it) {
    sr_arena *arena = it->context->arena;
    sr_strings elements = sr_text_split(arena, it->first, ";");
    const char *glue = sr_strings_join(arena, sr_genex_rest(it), ",");
    return elements.count * strlen(glue) <= MOST_JOINED ? sr_strings_join(arena, elements, glue) : NULL;
}

static const char *remove_duplicates(const sr_genex_call *it) {
    sr_arena *arena = it->context->arena;
    sr_strings elements = sr_text_split(arena, it->first, ";");
    sr_map seen = {0};
    SR_EACH(element, elements) {
        sr_map_mark(arena, &seen, *element);
    }
    return sr_strings_join(arena, sr_map_keys(arena, &seen), ";");
}

static const char *filter(const sr_genex_call *it) {
    sr_arena *arena = it->context->arena;
    bool include = sr_text_equal(it->second, "INCLUDE");
    const char *problem = NULL;
    const sr_regex *pattern = sr_regex_compile(arena, it->parameters.items[2], SR_REGEX_CMAKE, &problem);
    if (!pattern || (!include && !sr_text_equal(it->second, "EXCLUDE"))) {
        return NULL;
    }
    sr_strings elements = sr_text_split(arena, it->first, ";");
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
    {"STREQUAL", 2, 2, false, comparison},
    {"STRLESS*", 2, 2, false, comparison},
    {"STRGREATER*", 2, 2, false, comparison},
    {"VERSION_*", 2, 2, false, comparison},
    {"EQUAL", 2, 2, false, equal_numbers},
    {"IN_LIST", 2, 2, false, in_list},
    {"LOWER_CASE", 1, SR_GENEX_MANY, false, change_case},
    {"UPPER_CASE", 1, SR_GENEX_MANY, false, change_case},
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
