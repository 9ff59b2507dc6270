/* The meaning of each generator expression. Every function returns NULL for "unknown". */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/cmake/genex.h"
#include "runtime/cmake/imported.h"

typedef struct {
    sr_genex_context *context;
    const char *name;
    sr_strings parameters;
    const char *first, *second; /* Parameters, or NULL. */
} call;

enum { LONGEST_PATTERN = 256, MOST_JOINED = 1 << 20 };

static const char *truth(bool value) {
    return value ? "1" : "0";
}

static bool is_known(const char *text) {
    return !strchr(text, SR_GENEX_UNKNOWN) && !strchr(text, SR_GENEX_FILE_OF);
}

static bool is_bit(const char *text) {
    return sr_text_equal(text, "0") || sr_text_equal(text, "1");
}

static sr_strings from(const call *it, size_t first) {
    return (sr_strings){.items = it->parameters.items + first, .count = it->parameters.count - first};
}

static const char *nothing(const call *it) {
    (void)it;
    return "";
}

static const char *content(const call *it) {
    return sr_strings_join(it->context->arena, it->parameters, ",");
}

static const char *all_as_list(const call *it) {
    return sr_strings_join(it->context->arena, it->parameters, ";");
}

static const char *rest_as_list(const call *it) {
    return sr_strings_join(it->context->arena, from(it, 1), ";");
}

static const char *character(const call *it) {
    return it->name[0] == 'A' ? ">" : it->name[0] == 'C' ? "," : it->name[0] == 'S' ? ";" : "\"";
}

/* AND and OR. One deciding operand is enough, whatever the others are. */
static const char *connective(const call *it) {
    bool deciding = it->name[0] == 'O';
    bool all_known = true;
    SR_EACH(operand, it->parameters) {
        if (sr_text_equal(*operand, truth(deciding))) {
            return truth(deciding);
        }
        all_known = all_known && is_bit(*operand);
    }
    return all_known ? truth(!deciding) : NULL;
}

static const char *negation(const call *it) {
    return is_bit(it->first) ? truth(it->first[0] == '0') : NULL;
}

static const char *choice(const call *it) {
    return is_bit(it->first) ? it->parameters.items[it->first[0] == '1' ? 1 : 2] : NULL;
}

static const char *boolean(const call *it) {
    static const char *const false_words[] = {"", "0", "FALSE", "OFF", "N", "NO", "IGNORE"};
    for (size_t i = 0; i < SR_COUNT(false_words); i++) {
        if (strcasecmp(it->first, false_words[i]) == 0) {
            return "0";
        }
    }
    return truth(strcmp(it->first, "NOTFOUND") != 0 && !sr_text_ends(it->first, "-NOTFOUND"));
}

static int compare_versions(const char *left, const char *right) {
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
static const char *comparison(const call *it) {
    int order = it->name[0] == 'V' ? compare_versions(it->first, it->second) : strcmp(it->first, it->second);
    return truth(strstr(it->name, order < 0 ? "LESS" : order > 0 ? "GREATER" : "EQUAL"));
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

static const char *equal_numbers(const call *it) {
    long left = 0;
    long right = 0;
    return parse_integer(it->first, &left) && parse_integer(it->second, &right) ? truth(left == right) : NULL;
}

static const char *in_list(const call *it) {
    sr_arena *arena = it->context->arena;
    return truth(
        strstr(sr_text_format(arena, ";%s;", it->second), sr_text_format(arena, ";%s;", it->first)) &&
        !strchr(it->first, ';'));
}

static const char *change_case(const call *it) {
    char *text = sr_text_copy(it->context->arena, content(it));
    for (char *at = text; *at; at++) {
        *at = (char)(it->name[0] == 'U' ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
    }
    return text;
}

static const char *join(const call *it) {
    sr_arena *arena = it->context->arena;
    sr_strings elements = sr_text_split(arena, it->first, ";");
    const char *glue = sr_strings_join(arena, from(it, 1), ",");
    return elements.count * strlen(glue) <= MOST_JOINED ? sr_strings_join(arena, elements, glue) : NULL;
}

static const char *remove_duplicates(const call *it) {
    sr_arena *arena = it->context->arena;
    sr_strings elements = sr_text_split(arena, it->first, ";");
    sr_map seen = {0};
    SR_EACH(element, elements) {
        sr_map_mark(arena, &seen, *element);
    }
    return sr_strings_join(arena, sr_map_keys(arena, &seen), ";");
}

/* Whether POSIX reads the pattern as CMake does, and can compile it cheaply. */
static bool is_portable_pattern(const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        bool escape = at[0] == '\\' && !(at[1] && strchr(".+*?^$|()[]", at[1]));
        bool stacked = strchr("*+?)", at[0]) && at[1] && strchr("*+", at[1]);
        if (escape || stacked || strchr("{}", *at)) {
            return false;
        }
    }
    return strlen(pattern) <= LONGEST_PATTERN;
}

static const char *filter(const call *it) {
    sr_arena *arena = it->context->arena;
    bool include = sr_text_equal(it->second, "INCLUDE");
    regex_t pattern;
    if ((!include && !sr_text_equal(it->second, "EXCLUDE")) ||
        !is_portable_pattern(it->parameters.items[2]) ||
        regcomp(&pattern, it->parameters.items[2], REG_EXTENDED | REG_NOSUB) != 0) {
        return NULL;
    }
    sr_strings elements = sr_text_split(arena, it->first, ";");
    sr_strings kept = {0};
    SR_EACH(element, elements) {
        if ((regexec(&pattern, *element, 0, NULL, 0) == 0) == include) {
            SR_PUSH(arena, kept, *element);
        }
    }
    regfree(&pattern);
    return sr_strings_join(arena, kept, ";");
}

/* The value itself without parameters, and otherwise whether it is one of them. */
static const char *query(const call *it, const char *value) {
    value = value ? value : "";
    return it->parameters.count ? truth(sr_strings_have(it->parameters, value)) : value;
}

static const char *platform(const call *it) {
    return query(it, it->context->survey->platform);
}

static const char *configuration(const call *it) {
    const sr_genex_context *context = it->context;
    if (!it->parameters.count) {
        return context->config;
    }
    /* An imported target's expressions also match the configurations that ours is mapped to. */
    sr_strings matches = context->owner && context->owner->imported
                             ? sr_imported_mapped_configs(context->arena, context->owner, context->config)
                             : (sr_strings){0};
    SR_PUSH(context->arena, matches, context->config);
    SR_EACH(parameter, it->parameters) {
        SR_EACH(match, matches) {
            if (strcasecmp(*parameter, *match) == 0) {
                return "1";
            }
        }
    }
    return "0";
}

static sr_survey_compiler compiler_of(const call *it, const char *language) {
    const sr_survey_compiler *compiler = sr_map_get(&it->context->survey->compilers, language);
    return compiler ? *compiler : (sr_survey_compiler){0};
}

/* CXX_COMPILER_ID, C_COMPILER_VERSION and the like. */
static const char *compiler_query(const call *it) {
    sr_survey_compiler compiler =
        compiler_of(it, sr_text_slice(it->context->arena, it->name, strcspn(it->name, "_")));
    if (!sr_text_ends(it->name, "VERSION")) {
        return query(it, sr_text_ends(it->name, "ID") ? compiler.identity.id : compiler.frontend);
    }
    if (!it->first || !compiler.identity.version) {
        return query(it, compiler.identity.version);
    }
    return truth(compare_versions(it->first, compiler.identity.version) == 0);
}

static const char *language_query(const call *it) {
    const char *language = it->context->language;
    if (!language) {
        it->context->needed_consumer = true;
        return NULL;
    }
    if (!sr_text_ends(it->name, "_AND_ID")) {
        return query(it, language);
    }
    return truth(sr_text_equal(it->first, language) &&
                 sr_strings_have(from(it, 1), compiler_of(it, language).identity.id));
}

static const sr_survey_target *named_target(const call *it) {
    return sr_survey_find(it->context->survey, it->context->directory, it->first);
}

static const char *target_exists(const call *it) {
    return truth(named_target(it));
}

static const char *name_if_exists(const call *it) {
    return named_target(it) ? it->first : "";
}

static const char *file_of_target(const call *it) {
    return sr_text_format(it->context->arena, "%c%s%c", SR_GENEX_FILE_OF, it->first, SR_GENEX_FILE_OF);
}

static const char *target_property(const call *it) {
    const sr_survey_target *target = it->second ? named_target(it) : it->context->consumer;
    const char *name = it->second ? it->second : it->first;
    it->context->needed_consumer |= !it->second && !target;
    if (sr_text_equal(name, "ALIASED_TARGET")) {
        return !target ? NULL : it->second && !sr_text_equal(target->name, it->first) ? target->name : "";
    }
    const char *value = target ? sr_map_get(&target->properties, name) : NULL;
    bool evaluated = sr_text_like(name, "*LINK_LIBRARIES") || sr_text_like(name, "*_OPTIONS");
    return value && evaluated ? sr_genex_evaluate(it->context, value) : value;
}

static const char *evaluate_again(const call *it) {
    return sr_genex_evaluate(it->context, content(it));
}

static const char *evaluate_for_target(const call *it) {
    sr_genex_context *context = it->context;
    const sr_survey_target *outer = context->consumer;
    context->consumer = named_target(it);
    const char *result = context->consumer
                             ? sr_genex_evaluate(context, sr_strings_join(context->arena, from(it, 1), ","))
                             : NULL;
    context->consumer = outer;
    return result;
}

#define MANY UINT_MAX

typedef struct {
    const char *glob;
    unsigned fewest, most; /* Parameters. */
    bool tolerant;         /* It can do with parameters that are partly unknown. */
    const char *(*evaluate)(const call *it);
} meaning;

static const meaning meanings[] = {
    {"0", 1, MANY, true, nothing},
    {"1", 1, MANY, true, content},
    {"LINK_ONLY", 1, MANY, true, content},
    {"BUILD_INTERFACE", 1, MANY, true, content},
    {"BUILD_LOCAL_INTERFACE", 1, MANY, true, content},
    {"INSTALL_INTERFACE", 1, MANY, true, nothing},
    {"COMPILE_ONLY", 1, MANY, true, nothing},
    {"HOST_LINK", 1, MANY, true, all_as_list},
    {"DEVICE_LINK", 1, MANY, true, nothing},
    {"LINK_LIBRARY", 1, MANY, true, rest_as_list},
    {"LINK_GROUP", 1, MANY, true, rest_as_list},
    {"AND", 1, MANY, true, connective},
    {"OR", 1, MANY, true, connective},
    {"IF", 3, 3, true, choice},
    {"NOT", 1, 1, false, negation},
    {"BOOL", 1, 1, false, boolean},
    {"STREQUAL", 2, 2, false, comparison},
    {"STRLESS*", 2, 2, false, comparison},
    {"STRGREATER*", 2, 2, false, comparison},
    {"VERSION_*", 2, 2, false, comparison},
    {"EQUAL", 2, 2, false, equal_numbers},
    {"IN_LIST", 2, 2, false, in_list},
    {"LOWER_CASE", 1, MANY, false, change_case},
    {"UPPER_CASE", 1, MANY, false, change_case},
    {"JOIN", 2, MANY, false, join},
    {"REMOVE_DUPLICATES", 1, 1, true, remove_duplicates},
    {"FILTER", 3, 3, false, filter},
    {"ANGLE-R", 0, MANY, true, character},
    {"COMMA", 0, MANY, true, character},
    {"SEMICOLON", 0, MANY, true, character},
    {"QUOTE", 0, MANY, true, character},
    {"CONFIG", 0, MANY, false, configuration},
    {"CONFIGURATION", 0, 0, false, configuration},
    {"PLATFORM_ID", 0, MANY, false, platform},
    {"*_COMPILER_ID", 0, MANY, false, compiler_query},
    {"*_COMPILER_FRONTEND_VARIANT", 0, MANY, false, compiler_query},
    {"*_COMPILER_VERSION", 0, 1, false, compiler_query},
    {"COMPILE_LANGUAGE", 0, MANY, false, language_query},
    {"LINK_LANGUAGE", 0, MANY, false, language_query},
    {"COMPILE_LANG_AND_ID", 2, MANY, false, language_query},
    {"LINK_LANG_AND_ID", 2, MANY, false, language_query},
    {"TARGET_EXISTS", 1, 1, false, target_exists},
    {"TARGET_NAME_IF_EXISTS", 1, 1, false, name_if_exists},
    {"TARGET_NAME", 1, MANY, false, content},
    {"TARGET_OBJECTS", 1, 1, false, file_of_target},
    {"TARGET_FILE", 1, 1, false, file_of_target},
    {"TARGET_LINKER_FILE", 1, 1, false, file_of_target},
    {"TARGET_LINKER_LIBRARY_FILE", 1, 1, false, file_of_target},
    {"TARGET_SONAME_FILE", 1, 1, false, file_of_target},
    {"TARGET_PROPERTY", 1, 2, false, target_property},
    {"GENEX_EVAL", 1, MANY, true, evaluate_again},
    {"TARGET_GENEX_EVAL", 2, MANY, true, evaluate_for_target},
};

const char *sr_genex_call(sr_genex_context *context, const char *name, sr_strings parameters) {
    const meaning *found = meanings;
    while (found < meanings + SR_COUNT(meanings) && !sr_text_like(name, found->glob)) {
        found++;
    }
    if (found == meanings + SR_COUNT(meanings) || !is_known(name) || parameters.count < found->fewest ||
        parameters.count > found->most) {
        return NULL;
    }
    SR_EACH(parameter, parameters) {
        if (!found->tolerant && !is_known(*parameter)) {
            return NULL;
        }
    }
    return found->evaluate(&(call){.context = context,
                                   .name = name,
                                   .parameters = parameters,
                                   .first = parameters.count > 0 ? parameters.items[0] : NULL,
                                   .second = parameters.count > 1 ? parameters.items[1] : NULL});
}
