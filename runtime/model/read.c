/* From a model file to a project. */
#include "lang/base/value.h"
#include "runtime/model/file.h"
#include "runtime/model/read_targets.h"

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
        sr_fields_sort(fields, member, keys, found);
        if (sr_fields_language(fields, member, member->string, &language)) {
            model->compilers[language] =
                (sr_compiler){sr_fields_text(fields, found[0]), sr_fields_text(fields, found[1]),
                              sr_fields_text(fields, found[2])};
        }
    }
}

/* A model written by hand may name its compilers as CMake does. */
static void default_compilers(sr_fields *fields, sr_model *model) {
    static const char *const suffixes[] = {"_ID", "_VERSION", ""};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        sr_compiler *compiler = &model->compilers[language];
        const char **parts[] = {&compiler->id, &compiler->version, &compiler->path};
        for (size_t i = 0; i < SR_COUNT(parts); i++) {
            const char *name =
                sr_text_format(fields->arena, "CMAKE_%s_COMPILER%s", sr_language_name(language), suffixes[i]);
            *parts[i] = *parts[i] ? *parts[i] : sr_map_get(&model->variables, name);
        }
    }
}

/* `found` is indexed like `file_keys`. */
static void read_model(sr_fields *fields, const cJSON *object, const cJSON *const *found,
                       sr_project *project) {

    const char *config = sr_fields_text(fields, found[CONFIG]);
    sr_model model = {.config = config ? config : "",
                      .variables = sr_fields_variables(fields, found[VARIABLES]),
                      .warnings = sr_fields_texts(fields, found[WARNINGS])};
    read_compilers(fields, &model, found[COMPILERS]);
    default_compilers(fields, &model);
    if (!found[TARGETS] && cJSON_IsObject(object)) {
        sr_fields_fail(fields, object,
                       "a model needs \"targets\", as in {\"targets\": [{\"name\": \"app\"}]}");
    }
    sr_model_read_targets(fields, found[TARGETS], &model);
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
        sr_fields_sort(fields, object, file_keys + CONFIG, found + CONFIG);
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
    sr_fields_sort(fields, root, file_keys, found);
    project->imported = found[WATCHED] != NULL;
    project->watched = sr_fields_texts(fields, found[WATCHED]);
    project->watched_flags = sr_fields_texts(fields, found[WATCHED_FLAGS]);
    sr_strings_sort(&project->watched);
    sr_strings_sort(&project->watched_flags);
    if (found[CONFIGURATIONS]) {
        read_configurations(fields, found, project);
    } else {
        read_model(fields, root, found, project);
    }
}

bool sr_model_read(const sr_source *source, sr_project *project, sr_diagnostics *diagnostics) {
    cJSON *root = sr_json_parse(source, diagnostics);
    sr_fields fields = {
        .arena = diagnostics->arena, .source = source, .diagnostics = diagnostics, .errors = root ? 0 : 1};
    if (root) {
        read_project(&fields, root, project);
    }
    cJSON_Delete(root);
    return fields.errors == 0;
}
