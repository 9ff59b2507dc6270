/* Generator expressions that ask about the configuration, the compilers and targets. */
#include <string.h>
#include <strings.h>

#include "runtime/cmake/import/genex_call.h"
#include "runtime/cmake/import/imported.h"

/* The value itself without parameters, and otherwise whether it is one of them. */
static const char *query(const sr_genex_call *it, const char *value) {
    value = value ? value : "";
    return it->parameters.count ? sr_genex_truth(sr_strings_have(it->parameters, value)) : value;
}

static const char *platform(const sr_genex_call *it) {
    return query(it, it->context->recording->platform);
}

static const char *configuration(const sr_genex_call *it) {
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

static sr_recorded_compiler compiler_of(const sr_genex_call *it, const char *language) {
    const sr_recorded_compiler *compiler = sr_map_get(&it->context->recording->compilers, language);
    return compiler ? *compiler : (sr_recorded_compiler){0};
}

/* CXX_COMPILER_ID, C_COMPILER_VERSION and the like. */
static const char *compiler_query(const sr_genex_call *it) {
    sr_recorded_compiler compiler =
        compiler_of(it, sr_text_slice(it->context->arena, it->name, strcspn(it->name, "_")));
    if (!sr_text_ends(it->name, "VERSION")) {
        return query(it, sr_text_ends(it->name, "ID") ? compiler.identity.id : compiler.frontend);
    }
    if (!it->first || !compiler.identity.version) {
        return query(it, compiler.identity.version);
    }
    return sr_genex_truth(sr_genex_compare_versions(it->first, compiler.identity.version) == 0);
}

static const char *language_query(const sr_genex_call *it) {
    const char *language = it->context->language;
    if (!language) {
        it->context->needed_consumer = true;
        return NULL;
    }
    if (!sr_text_ends(it->name, "_AND_ID")) {
        return query(it, language);
    }
    return sr_genex_truth(sr_text_equal(it->first, language) &&
                          sr_strings_have(sr_genex_rest(it), compiler_of(it, language).identity.id));
}

static const sr_recorded_target *named_target(const sr_genex_call *it) {
    return sr_recording_find(it->context->recording, it->context->directory, it->first);
}

static const char *target_exists(const sr_genex_call *it) {
    return sr_genex_truth(named_target(it));
}

static const char *name_if_exists(const sr_genex_call *it) {
    return named_target(it) ? it->first : "";
}

static const char *file_of_target(const sr_genex_call *it) {
    return sr_text_format(it->context->arena, "%c%s%c", SR_GENEX_FILE_OF, it->first, SR_GENEX_FILE_OF);
}

static const char *target_property(const sr_genex_call *it) {
    const sr_recorded_target *target = it->second ? named_target(it) : it->context->consumer;
    const char *name = it->second ? it->second : it->first;
    it->context->needed_consumer |= !it->second && !target;
    if (sr_text_equal(name, "ALIASED_TARGET")) {
        return !target ? NULL : it->second && !sr_text_equal(target->name, it->first) ? target->name : "";
    }
    const char *value = target ? sr_map_get(&target->properties, name) : NULL;
    bool evaluated = sr_text_like(name, "*LINK_LIBRARIES") || sr_text_like(name, "*_OPTIONS");
    return value && evaluated ? sr_genex_evaluate(it->context, value) : value;
}

static const char *evaluate_again(const sr_genex_call *it) {
    return sr_genex_evaluate(it->context, sr_strings_join(it->context->arena, it->parameters, ","));
}

static const char *evaluate_for_target(const sr_genex_call *it) {
    sr_genex_context *context = it->context;
    const sr_recorded_target *outer = context->consumer;
    context->consumer = named_target(it);
    const char *result =
        context->consumer
            ? sr_genex_evaluate(context, sr_strings_join(context->arena, sr_genex_rest(it), ","))
            : NULL;
    context->consumer = outer;
    return result;
}

const sr_genex_meaning sr_genex_queries[] = {
    {"CONFIG", 0, SR_GENEX_MANY, false, configuration},
    {"CONFIGURATION", 0, 0, false, configuration},
    {"PLATFORM_ID", 0, SR_GENEX_MANY, false, platform},
    {"*_COMPILER_ID", 0, SR_GENEX_MANY, false, compiler_query},
    {"*_COMPILER_FRONTEND_VARIANT", 0, SR_GENEX_MANY, false, compiler_query},
    {"*_COMPILER_VERSION", 0, 1, false, compiler_query},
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
    {"TARGET_PROPERTY", 1, 2, false, target_property},
    {"GENEX_EVAL", 1, SR_GENEX_MANY, true, evaluate_again},
    {"TARGET_GENEX_EVAL", 2, SR_GENEX_MANY, true, evaluate_for_target},
    {0},
};
