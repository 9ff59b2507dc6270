/* The generator expressions that ask about the configuration, the compilers and targets. The table at the end
   names them. */
#include <string.h>
#include <strings.h>

#include "lang/domain/value.h"
#include "runtime/cmake/genex/call.h"
#include "runtime/cmake/recording/imported.h"

/* Many expressions have two forms: $<NAME> gives a value, and $<NAME:a,b> says whether it is one of a and b.
   A `value` of NULL counts as empty. */
static const char *query(const sr_genex_call *call, const char *value) {
    if (!value) {
        value = "";
    }
    if (call->parameters.count == 0) {
        return value;
    }
    return sr_genex_truth(sr_strings_have(call->parameters, value));
}

static const char *platform(const sr_genex_call *call) {
    return query(call, call->context->recording->platform);
}

static const char *configuration(const sr_genex_call *call) {
    const sr_genex_context *context = call->context;
    if (!call->parameters.count) {
        return context->config;
    }
    /* An imported target's expressions also match the configurations that ours is mapped to. */
    sr_strings matches = {0};
    if (context->owner && context->owner->imported) {
        matches = sr_imported_mapped_configs(context->arena, context->owner, context->config);
    }
    SR_PUSH(context->arena, matches, context->config);
    SR_EACH(parameter, call->parameters) {
        SR_EACH(match, matches) {
            if (strcasecmp(*parameter, *match) == 0) {
                return "1";
            }
        }
    }
    return "0";
}

/* Returns the language's compiler. All its fields are NULL if the project does not enable the language. */
static sr_recorded_compiler compiler_of(const sr_genex_call *call, const char *language) {
    const sr_recorded_compiler *compiler = sr_map_get(&call->context->recording->compilers, language);
    if (!compiler) {
        return (sr_recorded_compiler){0};
    }
    return *compiler;
}

/* Returns the compiler of the language that starts the expression's name, as in CXX_COMPILER_ID. */
static sr_recorded_compiler named_compiler(const sr_genex_call *call) {
    return compiler_of(call, sr_text_slice(call->context->arena, call->name, strcspn(call->name, "_")));
}

static const char *compiler_id(const sr_genex_call *call) {
    return query(call, named_compiler(call).identity.id);
}

static const char *compiler_frontend(const sr_genex_call *call) {
    return query(call, named_compiler(call).frontend);
}

static const char *compiler_version(const sr_genex_call *call) {
    const char *version = named_compiler(call).identity.version;
    if (!call->first || !version) {
        return query(call, version);
    }
    return sr_genex_truth(sr_value_compare_versions(call->first, version) == 0);
}

static const char *language_query(const sr_genex_call *call) {
    const char *language = call->context->language;
    if (!language) {
        call->context->needed_consumer = true;
        return NULL;
    }
    if (!sr_text_ends(call->name, "_AND_ID")) {
        return query(call, language);
    }
    return sr_genex_truth(sr_text_equal(call->first, language) &&
                          sr_strings_have(sr_genex_rest(call), compiler_of(call, language).identity.id));
}

static const char *target_exists(const sr_genex_call *call) {
    return sr_genex_truth(sr_genex_named_target(call) != NULL);
}

static const char *name_if_exists(const sr_genex_call *call) {
    if (!sr_genex_named_target(call)) {
        return "";
    }
    return call->first;
}

/* The path is not known here, and what links need is the target anyway. So its name is left, with marks. */
static const char *file_of_target(const sr_genex_call *call) {
    return sr_text_format(call->context->arena, "%c%s%c", SR_GENEX_FILE_OF, call->first, SR_GENEX_FILE_OF);
}

const sr_genex_meaning sr_genex_queries[] = {
    {"CONFIG", 0, SR_GENEX_MANY, false, configuration},
    {"CONFIGURATION", 0, 0, false, configuration},
    {"PLATFORM_ID", 0, SR_GENEX_MANY, false, platform},
    {"*_COMPILER_ID", 0, SR_GENEX_MANY, false, compiler_id},
    {"*_COMPILER_FRONTEND_VARIANT", 0, SR_GENEX_MANY, false, compiler_frontend},
    {"*_COMPILER_VERSION", 0, 1, false, compiler_version},
    {"COMPILE_LANGUAGE", 0, SR_GENEX_MANY, false, language_query},
    {"LINK_LANGUAGE", 0, SR_GENEX_MANY, false, language_query},
    {"COMPILE_LANG_AND_ID", 2, SR_GENEX_MANY, false, language_query},
    {"LINK_LANG_AND_ID", 2, SR_GENEX_MANY, false, language_query},
    {"TARGET_EXISTS", 1, 1, false, target_exists},
    {"TARGET_NAME_IF_EXISTS", 1, 1, false, name_if_exists},
    {"TARGET_OBJECTS", 1, 1, false, file_of_target},
    {"TARGET_FILE", 1, 1, false, file_of_target},
    {"TARGET_LINKER_FILE", 1, 1, false, file_of_target},
    {"TARGET_LINKER_LIBRARY_FILE", 1, 1, false, file_of_target},
    {"TARGET_SONAME_FILE", 1, 1, false, file_of_target},
    {0},
};
