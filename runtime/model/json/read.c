/* Reading a model file: its format and its configurations. read_targets.c reads the targets of each. */
#include "lang/domain/value.h"
#include "runtime/model/json/model_file.h"
#include "runtime/model/json/near_misses.h"
#include "runtime/model/json/read_targets.h"

/* The keys from CONFIG on describe one configuration. A file that has only one holds them at its top. */
enum {
    FORMAT,
    WATCHED,
    WATCHED_FLAGS,
    CONFIGURATIONS,
    CONFIG,
    VARIABLES,
    COMPILERS,
    WARNINGS,
    TARGETS,
    FILE_KEYS
};
static const char *const file_keys[FILE_KEYS + 1] = {[FORMAT] = "format",
                                                     [WATCHED] = "watched",
                                                     [WATCHED_FLAGS] = "watched_flags",
                                                     [CONFIGURATIONS] = "configurations",
                                                     [CONFIG] = "config",
                                                     [VARIABLES] = "variables",
                                                     [COMPILERS] = "compilers",
                                                     [WARNINGS] = "warnings",
                                                     [TARGETS] = "targets"};

static void read_compilers(sr_fields *fields, sr_model *model, const cJSON *object) {
    static const char *const keys[] = {"id", "version", "path", NULL};
    for (const cJSON *member = sr_fields_members(fields, object); member; member = member->next) {
        const cJSON *found[SR_COUNT(keys)] = {0};
        sr_language language = SR_C;
        sr_fields_pick(fields, member, keys, found);
        if (sr_fields_language(fields, member, member->string, &language)) {
            model->compilers[language] =
                (sr_compiler){sr_fields_text(fields, found[0]), sr_fields_text(fields, found[1]),
                              sr_fields_text(fields, found[2])};
        }
    }
}

/* Gives a part of a compiler that is not set the value of the variable CMAKE_<LANG>_COMPILER<suffix>. */
static void default_to_variable(sr_arena *arena, const sr_model *model, sr_language language,
                                const char *suffix, const char **part) {
    if (!*part) {
        const char *name = sr_text_format(arena, "CMAKE_%s_COMPILER%s", sr_language_name(language), suffix);
        *part = sr_map_get(&model->variables, name);
    }
}

/* A model that is written by hand may name its compilers as CMake does. */
static void default_compilers(sr_arena *arena, sr_model *model) {
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        sr_compiler *compiler = &model->compilers[language];
        default_to_variable(arena, model, language, "_ID", &compiler->id);
        default_to_variable(arena, model, language, "_VERSION", &compiler->version);
        default_to_variable(arena, model, language, "", &compiler->path);
    }
}

/* Adds one configuration to the project. `found` has the members of its object, indexed like `file_keys`. */
static void read_model(sr_fields *fields, const cJSON *object, const cJSON *const *found,
                       sr_project *project) {
    sr_model model = {.config = sr_fields_text(fields, found[CONFIG])};
    if (!model.config) {
        model.config = "";
    }
    model.variables = sr_fields_variables(fields, found[VARIABLES]);
    model.warnings = sr_fields_texts(fields, found[WARNINGS]);
    read_compilers(fields, &model, found[COMPILERS]);
    default_compilers(fields->arena, &model);
    if (!found[TARGETS] && cJSON_IsObject(object)) {
        sr_fields_fail(fields, object,
                       "a model needs \"targets\", as in {\"targets\": [{\"name\": \"app\"}]}");
    }
    project->lists_files |= sr_model_read_targets(fields, found[TARGETS], &model);
    SR_PUSH(fields->arena, project->models, model);
}

static void read_configurations(sr_fields *fields, const cJSON *const *top, sr_project *project) {
    for (size_t key = CONFIG; key < FILE_KEYS; key++) {
        if (top[key]) {
            sr_fields_fail(fields, top[key], "beside \"configurations\", this belongs in each of them");
        }
    }
    for (const cJSON *object = sr_fields_elements(fields, top[CONFIGURATIONS]); object;
         object = object->next) {
        const cJSON *found[FILE_KEYS] = {0};
        sr_fields_pick(fields, object, file_keys + CONFIG, found + CONFIG);
        read_model(fields, object, found, project);
    }
    if (project->models.count == 0) {
        sr_fields_fail(fields, top[CONFIGURATIONS], "expected at least one configuration");
    }
}

static void read_project(sr_fields *fields, const cJSON *root, sr_project *project) {
    const cJSON *format = cJSON_GetObjectItemCaseSensitive(root, "format");
    const char *version = sr_fields_text(fields, format);
    if (version &&
        sr_value_compare_versions(version, sr_text_format(fields->arena, "%d", SR_MODEL_FORMAT)) != 0) {
        sr_fields_fail(fields, format,
                       "this model has format %s, and this scorep-rules reads format %d; use a newer one",
                       version, SR_MODEL_FORMAT);
        return;
    }
    const cJSON *found[FILE_KEYS] = {0};
    sr_fields_pick(fields, root, file_keys, found);
    project->imported = found[WATCHED] != NULL;
    project->watched = sr_fields_texts(fields, found[WATCHED]);
    project->watched_flags = sr_fields_texts(fields, found[WATCHED_FLAGS]);
    sr_strings_sort_unique(&project->watched);
    sr_strings_sort_unique(&project->watched_flags);
    project->records_external = !project->imported || sr_strings_find(project->watched, SR_WATCHED_EXTERNAL);
    if (found[CONFIGURATIONS]) {
        read_configurations(fields, found, project);
    } else {
        read_model(fields, root, found, project);
    }
}

bool sr_model_read(const sr_source *source, sr_project *project, sr_diagnostics *diagnostics) {
    cJSON *root = sr_json_parse(source, diagnostics);
    if (!root) {
        return false;
    }
    sr_fields fields = {.arena = diagnostics->arena, .source = source, .diagnostics = diagnostics};
    read_project(&fields, root, project);
    /* An import holds what CMake said, however odd that may look. */
    if (fields.errors == 0 && !project->imported) {
        sr_model_warn_of_near_misses(source, root, diagnostics);
    }
    cJSON_Delete(root);
    return fields.errors == 0;
}
