#include "runtime/model/read_targets.h"

#include <string.h>

#include "lang/base/suggest.h"
#include "runtime/system/quote.h"

enum {
    NAME,
    ID,
    TYPE,
    IMPORTED,
    ALIASES,
    DIR,
    OWN_VARIABLES,
    LANGUAGES,
    LINK_LANGUAGE,
    STEPS,
    INTERFACE,
    LINKS,
    LIBRARIES,
    FLAGS,
    TARGET_KEYS
};
static const char *const target_keys[TARGET_KEYS + 1] = {[NAME] = "name",
                                                         [ID] = "id",
                                                         [TYPE] = "type",
                                                         [IMPORTED] = "imported",
                                                         [ALIASES] = "aliases",
                                                         [DIR] = "dir",
                                                         [OWN_VARIABLES] = "variables",
                                                         [LANGUAGES] = "languages",
                                                         [LINK_LANGUAGE] = "link_language",
                                                         [STEPS] = "steps",
                                                         [INTERFACE] = "interface",
                                                         [LINKS] = "links",
                                                         [LIBRARIES] = "libraries",
                                                         [FLAGS] = "flags"};

/* The members of a target's object. */
typedef struct {
    const cJSON *of[TARGET_KEYS];
} members;

typedef struct {
    sr_fields *fields;
    sr_arena *arena, *scratch;
    sr_model *model;
    size_t current; /* The target whose links are being read. */
    sr_map indexes; /* From what a link may call a target to its uint32_t index. */
} target_reader;

static void read_type(target_reader *reader, const cJSON *node, sr_target *target) {
    const char *name = sr_fields_text(reader->fields, node);
    target->type = target->imported ? SR_UNKNOWN_LIBRARY : SR_EXECUTABLE;
    if (!name || sr_target_type_parse(name, &target->type) ||
        sr_target_type_parse(sr_text_format(reader->scratch, "%s_LIBRARY", name), &target->type)) {
        return;
    }
    sr_strings names = {0};
    for (sr_target_type type = 0; type < SR_TARGET_TYPE_COUNT; type++) {
        SR_PUSH(reader->scratch, names, sr_target_type_name(type));
    }
    sr_fields_fail(reader->fields, node, "unknown type '%s' (the types are %s)%s", name,
                   sr_strings_join(reader->scratch, names, ", "),
                   sr_suggest_hint(reader->scratch, name, names));
}

static const char *tidy_directory(sr_arena *arena, const char *directory) {
    while (directory && sr_text_starts(directory, "./")) {
        directory += 2;
    }
    if (!directory || !*directory) {
        return ".";
    }
    return directory[1] && sr_text_ends(directory, "/")
               ? sr_text_slice(arena, directory, strlen(directory) - 1)
               : directory;
}

static bool give_name(target_reader *reader, const char *name, uint32_t index) {
    sr_map_entry *entry = sr_map_enter(reader->scratch, &reader->indexes, name);
    bool fresh = !entry->value;
    if (fresh) {
        entry->value = memcpy(SR_NEW(reader->scratch, uint32_t), &index, sizeof index);
    }
    return fresh;
}

/* Reads all that does not refer to other targets. */
static sr_target read_identity(target_reader *reader, const cJSON *object, const members *found) {
    sr_fields *fields = reader->fields;
    sr_target target = {.name = sr_fields_text(fields, found->of[NAME]),
                        .aliases = sr_fields_texts(fields, found->of[ALIASES]),
                        .imported = cJSON_IsTrue(found->of[IMPORTED]),
                        .directory = tidy_directory(reader->arena, sr_fields_text(fields, found->of[DIR]))};
    const char *id = target.imported && found->of[ID] ? sr_fields_text(fields, found->of[ID]) : target.name;
    if (found->of[IMPORTED] && !cJSON_IsBool(found->of[IMPORTED])) {
        sr_fields_fail(fields, found->of[IMPORTED], "expected true or false");
    } else if (cJSON_IsObject(object) && (!target.name || !*target.name)) {
        sr_fields_fail(fields, object, "this target needs a \"name\"");
    } else if (id && !give_name(reader, id, (uint32_t)reader->model->targets.count)) {
        sr_fields_fail(fields, found->of[NAME], "there is already a target '%s'", id);
    }
    read_type(reader, found->of[TYPE], &target);
    if (found->of[OWN_VARIABLES]) {
        sr_map *variables = SR_NEW(reader->arena, sr_map);
        *variables = sr_fields_variables(fields, found->of[OWN_VARIABLES]);
        target.variables = variables;
    }
    return target;
}

static void read_link(target_reader *reader, const cJSON *node, const char *item, sr_links *links) {
    if (strstr(item, "$<")) {
        sr_fields_fail(reader->fields, node,
                       "a model holds no generator expressions; write what this one comes to");
    } else if (strstr(item, "::") && give_name(reader, item, (uint32_t)reader->model->targets.count)) {
        SR_PUSH(reader->arena, reader->model->targets,
                (sr_target){.name = item, .type = SR_UNKNOWN_LIBRARY, .imported = true, .directory = "."});
    }
    const uint32_t *index = sr_map_get(&reader->indexes, item);
    sr_strings words = {0};
    /* No target links itself, so its own name is an outside library. */
    if (index && *index != reader->current) {
        SR_PUSH(reader->arena, links->targets, *index);
    } else if (*item != '-' || !sr_quote_split(reader->arena, item, &words)) {
        SR_PUSH(reader->arena, links->libraries, item);
    }
    SR_EACH(word, words) {
        sr_strings *list = sr_link_item_is_flag(*word) ? &links->flags : &links->libraries;
        SR_PUSH(reader->arena, *list, *word);
    }
}

/* `found` is the members "links", "libraries" and "flags". It may add targets, and so move them. */
static sr_links read_links(target_reader *reader, const cJSON *const *found) {
    sr_links links = {.libraries = sr_fields_texts(reader->fields, found[1]),
                      .flags = sr_fields_texts(reader->fields, found[2])};
    SR_EACH(flag, links.flags) {
        const char *library = sr_text_like(*flag, "-l[!- ]*") && !strpbrk(*flag, " =") ? *flag : NULL;
        if (library && !sr_strings_have(links.libraries, library)) {
            SR_PUSH(reader->arena, links.libraries, library);
        }
    }
    sr_strings items = sr_fields_texts(reader->fields, found[0]);
    SR_EACH(item, items) {
        read_link(reader, found[0], *item, &links);
    }
    return links;
}

static sr_step read_step(target_reader *reader, const cJSON *object, sr_language language) {
    static const char *const keys[] = {"flags", "inherited_flags", NULL};
    const cJSON *found[SR_COUNT(keys)] = {0};
    sr_fields_sort(reader->fields, object, keys, found);
    return (sr_step){language, sr_fields_texts(reader->fields, found[0]),
                     sr_fields_texts(reader->fields, found[1])};
}

/* People write "-O2 -fopenmp" as one flag. */
static sr_strings split_flags(sr_arena *arena, sr_strings flags) {
    sr_strings words = {0};
    SR_EACH(flag, flags) {
        sr_quote_split(arena, *flag, &words);
    }
    return words;
}

/* Without "steps", each command has the target's "flags", and the link also those among its "links". */
static void read_steps(target_reader *reader, const members *found, sr_target *target) {
    static const char *const keys[] = {"C", "CUDA", "CXX", "Fortran", "HIP", "link", NULL};
    static const sr_language linkers[] = {SR_C, SR_CUDA, SR_FORTRAN, SR_CXX,
                                          SR_HIP}; /* CMake prefers the later. */
    const cJSON *steps[SR_COUNT(keys)] = {0};
    sr_fields_sort(reader->fields, found->of[STEPS], keys, steps);
    bool has[SR_LANGUAGE_COUNT] = {[SR_C] = !found->of[LANGUAGES] && !found->of[STEPS]};
    sr_strings languages = sr_fields_texts(reader->fields, found->of[LANGUAGES]);
    SR_EACH(name, languages) {
        sr_language language = SR_C;
        bool known = sr_fields_language(reader->fields, found->of[LANGUAGES], *name, &language);
        has[language] |= known;
    }
    sr_strings flags = found->of[STEPS]
                           ? (sr_strings){0}
                           : split_flags(reader->arena, sr_fields_texts(reader->fields, found->of[FLAGS]));
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        has[language] |= steps[language] != NULL;
        if (has[language]) {
            SR_PUSH(reader->arena, target->compiles,
                    steps[language] ? read_step(reader, steps[language], language)
                                    : (sr_step){.language = language, .flags = flags});
        }
    }
    sr_language linker = SR_C;
    for (size_t i = 0; i < SR_COUNT(linkers); i++) {
        linker = has[linkers[i]] ? linkers[i] : linker;
    }
    sr_fields_language(reader->fields, found->of[LINK_LANGUAGE],
                       sr_fields_text(reader->fields, found->of[LINK_LANGUAGE]), &linker);
    target->link = found->of[STEPS] ? read_step(reader, steps[SR_LANGUAGE_COUNT], linker)
                                    : (sr_step){.language = linker,
                                                .flags = split_flags(reader->arena, target->own.flags)};
}

static void read_contents(target_reader *reader, const members *found, size_t index) {
    const cJSON *interface[TARGET_KEYS - LINKS] = {0};
    sr_fields_sort(reader->fields, found->of[INTERFACE], target_keys + LINKS, interface);
    reader->current = index;
    sr_links handed_on = read_links(reader, interface);
    sr_links own = read_links(reader, found->of + LINKS);
    sr_target *target = &reader->model->targets.items[index];
    target->own = own;
    target->interface = handed_on;
    if (sr_target_is_built(target)) {
        read_steps(reader, found, target);
    }
}

static void read_targets(target_reader *reader, const cJSON *list) {
    size_t count = (size_t)cJSON_GetArraySize(list);
    members *found = SR_NEW_ARRAY(reader->scratch, members, count);
    sr_model *model = reader->model;
    model->targets.capacity = count + 64;
    model->targets.items = SR_NEW_ARRAY(reader->arena, sr_target, model->targets.capacity);
    for (const cJSON *object = sr_fields_elements(reader->fields, list); object; object = object->next) {
        sr_fields_sort(reader->fields, object, target_keys, found[model->targets.count].of);
        sr_target target = read_identity(reader, object, &found[model->targets.count]);
        SR_PUSH(reader->arena, model->targets, target);
    }
    count = model->targets.count;
    for (uint32_t i = 0; i < count; i++) {
        SR_EACH(alias, model->targets.items[i].aliases) {
            give_name(reader, *alias, i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        read_contents(reader, &found[i], i);
    }
}

void sr_model_read_targets(sr_fields *fields, const cJSON *list, sr_model *model) {
    sr_arena scratch = {0};
    read_targets(
        &(target_reader){.fields = fields, .arena = fields->arena, .scratch = &scratch, .model = model},
        list);
    sr_arena_free(&scratch);
}
