/* These checks walk the document rather than the model, because only the document has the places. */
#include "runtime/model/json/near_misses.h"

#include <ctype.h>
#include <string.h>

#include "lang/domain/vocabulary.h"
#include "lang/domain/warning.h"
#include "runtime/model/json/near_names.h"

/* Where an item of "links" that names no listed target first stands. */
typedef struct {
    const cJSON *node;
    const char *owner; /* The name of the target that links it. */
} unlisted_link;

typedef struct {
    const sr_source *source;
    sr_diagnostics *diagnostics;
    sr_arena *arena;   /* It is freed after each configuration. */
    sr_map names;      /* Its keys are the names, ids and aliases of the listed targets. */
    sr_map unlisted;   /* It maps each other item of "links" to its unlisted_link. */
    const char *owner; /* The name of the target that is being checked. */
} model_checker;

typedef void text_visitor(model_checker *checker, const cJSON *node, const char *text);

static const cJSON *member_of(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static sr_span place_of(const model_checker *checker, const cJSON *node) {
    return sr_json_span(checker->source, node);
}

/* Visits the text of a node, which may be NULL. */
static void visit_text(model_checker *checker, const cJSON *node, text_visitor *visit) {
    if (node && node->valuestring && *node->valuestring) {
        visit(checker, node, node->valuestring);
    }
}

/* Visits each text of a list, or each element of a string that is a CMake list. */
static void visit_texts(model_checker *checker, const cJSON *node, text_visitor *visit) {
    if (cJSON_IsString(node)) {
        sr_strings elements = sr_text_split(checker->arena, node->valuestring, ";");
        SR_EACH(element, elements) {
            visit(checker, node, *element);
        }
    } else if (node) {
        for (const cJSON *element = node->child; element; element = element->next) {
            visit_text(checker, element, visit);
        }
    }
}

static void check_compiler_id(model_checker *checker, const cJSON *node, const char *id) {
    const char *meant = sr_vocabulary_compiler_id(id);
    if (!meant) {
        sr_warn(checker->diagnostics, SR_WARN_COMPILER_ID, place_of(checker, node),
                "CMake has no compiler id \"%s\"; it has GNU, Clang, IntelLLVM, NVHPC and the like", id);
    } else if (strcmp(meant, id) != 0) {
        sr_warn(checker->diagnostics, SR_WARN_COMPILER_ID, place_of(checker, node),
                "CMake spells the compiler id \"%s\" as \"%s\"", id, meant);
    }
}

static void check_version(model_checker *checker, const cJSON *node, const char *version) {
    if (!isdigit((unsigned char)*version)) {
        sr_warn(checker->diagnostics, SR_WARN_VERSION_AS_TEXT, place_of(checker, node),
                "the version \"%s\" counts as 0; write only its numbers, as in \"12.2.0\"", version);
    }
}

static void check_build_type(model_checker *checker, const cJSON *node, const char *type) {
    const char *meant = sr_vocabulary_build_type(type);
    if (meant && strcmp(meant, type) != 0) {
        sr_warn(checker->diagnostics, SR_WARN_BUILD_TYPE, place_of(checker, node),
                "CMake spells the build type \"%s\" as \"%s\"", type, meant);
    }
}

static void check_variables(model_checker *checker, const cJSON *object) {
    const cJSON *variable = NULL;
    cJSON_ArrayForEach(variable, object) {
        if (sr_text_like(variable->string, "CMAKE_*_COMPILER_ID")) {
            visit_text(checker, variable, check_compiler_id);
        } else if (sr_text_like(variable->string, "CMAKE_*_COMPILER_VERSION")) {
            visit_text(checker, variable, check_version);
        } else if (strcmp(variable->string, "CMAKE_BUILD_TYPE") == 0) {
            visit_text(checker, variable, check_build_type);
        }
    }
}

/* The reader takes away one "./" or more at the start and one "/" at the end, so these are no slips. */
static void check_folder(model_checker *checker, const cJSON *node, const char *folder) {
    if (*folder == '/' || strstr(folder, "${")) {
        sr_warn(checker->diagnostics, SR_WARN_IMPOSSIBLE_PATH, place_of(checker, node),
                "\"dir\" is relative to the top source directory, as in \"src/core\"");
    } else if (strchr(folder, '\\') || strstr(folder, "//") || sr_text_like(folder, "*[!.]/./*") ||
               sr_text_ends(folder, "/.")) {
        sr_warn(checker->diagnostics, SR_WARN_IMPOSSIBLE_PATH, place_of(checker, node),
                "CMake never spells a folder \"%s\"; write its parts with one '/' between them", folder);
    }
}

/* A later word without a dash may be the value of the flag before it, as in ["-x", "cuda"]. */
static void check_flags(model_checker *checker, const cJSON *flags) {
    const cJSON *first = cJSON_GetArrayItem(flags, 0);
    if (cJSON_IsString(first) && isalpha((unsigned char)*first->valuestring)) {
        sr_warn(checker->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, place_of(checker, first),
                "\"%s\" is no flag; write it as on the command line, with its '-' or '-D'",
                first->valuestring);
    }
}

static void check_library(model_checker *checker, const cJSON *node, const char *library) {
    if (strstr(library, "::")) {
        sr_warn(checker->diagnostics, SR_WARN_UNKNOWN_TARGET, place_of(checker, node),
                "a name with '::' is a target; list '%s' under \"links\"", library);
    }
}

static void add_name(model_checker *checker, const cJSON *node, const char *name) {
    (void)node;
    sr_map_mark(checker->arena, &checker->names, name);
}

static void check_link(model_checker *checker, const cJSON *node, const char *item) {
    if (*item == '-' || strchr(item, '/') || sr_map_find(&checker->names, item)) {
        return;
    }
    if (strpbrk(item, ", ;")) {
        sr_warn(checker->diagnostics, SR_WARN_LIST_SEPARATOR, place_of(checker, node),
                "\"%s\" is read as one name; write [\"%s\"]", item,
                sr_strings_join(checker->arena, sr_text_split(checker->arena, item, ", ;"), "\", \""));
        return;
    }
    unlisted_link *link = SR_MAP_OBTAIN(checker->arena, &checker->unlisted, item, unlisted_link);
    if (!link->node) {
        *link = (unlisted_link){node, checker->owner};
    }
}

/* Checks what a target has in common with its "interface", which may be NULL. */
static void check_links(model_checker *checker, const cJSON *object) {
    visit_texts(checker, member_of(object, "links"), check_link);
    visit_texts(checker, member_of(object, "libraries"), check_library);
    check_flags(checker, member_of(object, "flags"));
}

static void warn_of_near_links(model_checker *checker) {
    sr_map near = sr_near_names_find(checker->arena, sr_map_keys(checker->arena, &checker->unlisted),
                                     sr_map_keys(checker->arena, &checker->names));
    SR_EACH(entry, checker->unlisted.entries) {
        const unlisted_link *link = entry->value;
        const char *meant = sr_map_get(&near, entry->key);
        /* A target may well be named after the library that it wraps. */
        if (!meant || sr_text_equal(meant, link->owner)) {
            continue;
        }
        const char *otherwise = "list it under \"libraries\"";
        if (strstr(entry->key, "::")) {
            otherwise = "list it as an imported target";
        }
        sr_warn(checker->diagnostics, SR_WARN_UNKNOWN_TARGET, place_of(checker, link->node),
                "the model has no target '%s'; did you mean '%s'? If not, %s", entry->key, meant, otherwise);
    }
}

static void check_targets(model_checker *checker, const cJSON *targets) {
    const cJSON *target = NULL;
    cJSON_ArrayForEach(target, targets) {
        visit_text(checker, member_of(target, "name"), add_name);
        visit_text(checker, member_of(target, "id"), add_name);
        visit_texts(checker, member_of(target, "aliases"), add_name);
    }
    cJSON_ArrayForEach(target, targets) {
        checker->owner = member_of(target, "name")->valuestring;
        visit_text(checker, member_of(target, "dir"), check_folder);
        check_variables(checker, member_of(target, "variables"));
        check_links(checker, target);
        check_links(checker, member_of(target, "interface"));
    }
    warn_of_near_links(checker);
}

static void check_configuration(const sr_source *source, const cJSON *object, sr_diagnostics *diagnostics) {
    sr_arena scratch = {0};
    model_checker checker = {.source = source, .diagnostics = diagnostics, .arena = &scratch};
    visit_text(&checker, member_of(object, "config"), check_build_type);
    check_variables(&checker, member_of(object, "variables"));
    const cJSON *compilers = member_of(object, "compilers");
    const cJSON *compiler = NULL;
    cJSON_ArrayForEach(compiler, compilers) {
        visit_text(&checker, member_of(compiler, "id"), check_compiler_id);
        visit_text(&checker, member_of(compiler, "version"), check_version);
    }
    check_targets(&checker, member_of(object, "targets"));
    sr_arena_free(&scratch);
}

void sr_model_warn_of_near_misses(const sr_source *source, const cJSON *root, sr_diagnostics *diagnostics) {
    const cJSON *comment = member_of(root, "comment");
    if (cJSON_IsString(comment)) {
        sr_warning_read_comment(diagnostics,
                                (sr_warning_comment){comment->valuestring, sr_json_span(source, comment)},
                                (sr_span){.source = source, .length = (uint32_t)source->length});
    }
    const cJSON *configurations = member_of(root, "configurations");
    const cJSON *configuration = NULL;
    cJSON_ArrayForEach(configuration, configurations) {
        check_configuration(source, configuration, diagnostics);
    }
    check_configuration(source, root, diagnostics);
}
