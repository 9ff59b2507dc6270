/* The targets are read in two passes, since one may link another that stands later in the file. The first
   pass learns their names, and the second reads their links and steps. */
#include "runtime/model/json/read_targets.h"

#include <string.h>

#include "lang/support/suggest.h"
#include "runtime/model/json/read_steps.h"
#include "runtime/system/quote.h"

/* The keys from LINKS on are also those of a target's "interface". */
enum {
    NAME,
    ID,
    TYPE,
    IMPORTED,
    EXTERNAL,
    TOOL,
    ALIASES,
    DIR,
    OWN_VARIABLES,
    LANGUAGES,
    LINK_LANGUAGE,
    STEPS,
    SOURCES,
    ARTIFACTS,
    CALLS,
    DEFINES,
    MENTIONS,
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
                                                         [EXTERNAL] = "external",
                                                         [TOOL] = "tool",
                                                         [ALIASES] = "aliases",
                                                         [DIR] = "dir",
                                                         [OWN_VARIABLES] = "variables",
                                                         [LANGUAGES] = "languages",
                                                         [LINK_LANGUAGE] = "link_language",
                                                         [STEPS] = "steps",
                                                         [SOURCES] = "sources",
                                                         [ARTIFACTS] = "artifacts",
                                                         [CALLS] = "calls",
                                                         [DEFINES] = "defines",
                                                         [MENTIONS] = "mentions",
                                                         [INTERFACE] = "interface",
                                                         [LINKS] = "links",
                                                         [LIBRARIES] = "libraries",
                                                         [FLAGS] = "flags"};

/* Links may name imported targets that the file does not list, such as MPI::MPI_C. Few models have more. */
enum { ROOM_FOR_UNLISTED_TARGETS = 64 };

/* The members of a target's object or of its interface, indexed like `target_keys`. */
typedef struct {
    const cJSON *of[TARGET_KEYS];
} members;

typedef struct {
    sr_fields *fields;
    sr_arena *arena, *scratch;
    sr_model *model;
    size_t current; /* The target whose links are being read. */
    sr_map indexes; /* It maps each name that a link may use to the target's uint32_t index. */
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

/* Returns the truth value of a member, or `usual` if `node` is NULL. */
static bool read_truth(target_reader *reader, const cJSON *node, bool usual) {
    if (!node) {
        return usual;
    }
    if (!cJSON_IsBool(node)) {
        sr_fields_fail(reader->fields, node, "expected true or false");
    }
    return cJSON_IsTrue(node);
}

/* Lets links call the target of that index by this name. Returns false if the name is taken. */
static bool give_name(target_reader *reader, const char *name, uint32_t index) {
    sr_map_entry *entry = sr_map_enter(reader->scratch, &reader->indexes, name);
    if (entry->value) {
        return false;
    }
    uint32_t *stored = SR_NEW(reader->scratch, uint32_t);
    *stored = index;
    entry->value = stored;
    return true;
}

static sr_listed_names read_listed_names(sr_fields *fields, const cJSON *node) {
    return (sr_listed_names){.is_given = node != NULL, .names = sr_fields_texts(fields, node)};
}

/* Reads all of a target that does not refer to other ones. It is to be the model's next. */
static sr_target read_identity(target_reader *reader, const cJSON *object, const members *found) {
    sr_fields *fields = reader->fields;
    sr_target target = {.name = sr_fields_text(fields, found->of[NAME]),
                        .imported = cJSON_IsTrue(found->of[IMPORTED])};
    target.aliases = sr_fields_texts(fields, found->of[ALIASES]);
    target.directory = sr_fields_tidy_path(fields, sr_fields_text(fields, found->of[DIR]));
    target.artifacts = sr_fields_texts(fields, found->of[ARTIFACTS]);
    target.calls = read_listed_names(fields, found->of[CALLS]);
    target.defines = read_listed_names(fields, found->of[DEFINES]);
    target.mentions = read_listed_names(fields, found->of[MENTIONS]);
    const char *id = target.name;
    if (target.imported && found->of[ID]) {
        id = sr_fields_text(fields, found->of[ID]);
    }
    if (found->of[IMPORTED] && !cJSON_IsBool(found->of[IMPORTED])) {
        sr_fields_fail(fields, found->of[IMPORTED], "expected true or false");
    } else if (cJSON_IsObject(object) && (!target.name || !*target.name)) {
        sr_fields_fail(fields, object, "this target needs a \"name\"");
    } else if (id && !give_name(reader, id, (uint32_t)reader->model->targets.count)) {
        sr_fields_fail(fields, found->of[NAME], "there is already a target '%s'", id);
    }
    read_type(reader, found->of[TYPE], &target);
    target.external = read_truth(reader, found->of[EXTERNAL], sr_target_is_outside(&target));
    target.is_tool = read_truth(reader, found->of[TOOL], false);
    if (found->of[OWN_VARIABLES]) {
        sr_map *variables = SR_NEW(reader->arena, sr_map);
        *variables = sr_fields_variables(fields, found->of[OWN_VARIABLES]);
        target.variables = variables;
    }
    return target;
}

/* Reads one item of "links", which is a target, an outside library, or some words for the linker. */
static void read_link(target_reader *reader, const cJSON *node, const char *item, sr_links *links) {
    if (strstr(item, "$<")) {
        sr_fields_fail(reader->fields, node,
                       "a model holds no generator expressions; write what this one comes to");
    } else if (strstr(item, "::") && give_name(reader, item, (uint32_t)reader->model->targets.count)) {
        /* To CMake, such a name is always a target. This one is not listed, so it must be imported. */
        SR_PUSH(reader->arena, reader->model->targets,
                (sr_target){.name = item, .type = SR_UNKNOWN_LIBRARY, .imported = true, .directory = "."});
    }
    const uint32_t *index = sr_map_get(&reader->indexes, item);
    /* No target links itself, so its own name stands for an outside library. */
    if (index && *index != reader->current) {
        SR_PUSH(reader->arena, links->targets, *index);
        return;
    }
    sr_strings words = {0};
    if (*item != '-' || !sr_quote_split(reader->arena, item, &words)) {
        SR_PUSH(reader->arena, links->libraries, item);
    }
    SR_EACH(word, words) {
        if (sr_link_item_is_flag(*word)) {
            SR_PUSH(reader->arena, links->flags, *word);
        } else {
            SR_PUSH(reader->arena, links->libraries, *word);
        }
    }
}

/* Reads "links", "libraries" and "flags". This may add targets to the model, and so move them all. */
static sr_links read_links(target_reader *reader, const members *found) {
    sr_links links = {.libraries = sr_fields_texts(reader->fields, found->of[LIBRARIES])};
    links.flags = sr_fields_texts(reader->fields, found->of[FLAGS]);
    SR_EACH(flag, links.flags) {
        bool names_library = sr_text_like(*flag, "-l[!- ]*") && !strpbrk(*flag, " =");
        if (names_library && !sr_strings_have(links.libraries, *flag)) {
            SR_PUSH(reader->arena, links.libraries, *flag);
        }
    }
    sr_strings items = sr_fields_texts(reader->fields, found->of[LINKS]);
    SR_EACH(item, items) {
        read_link(reader, found->of[LINKS], *item, &links);
    }
    return links;
}

static void read_links_and_steps(target_reader *reader, const members *found, size_t index) {
    members of_interface = {0};
    sr_fields_pick(reader->fields, found->of[INTERFACE], target_keys + LINKS, of_interface.of + LINKS);
    reader->current = index;
    sr_links interface = read_links(reader, &of_interface);
    sr_links own = read_links(reader, found);
    sr_target *target = &reader->model->targets.items[index];
    target->own = own;
    target->interface = interface;
    if (sr_target_is_built(target)) {
        sr_step_members step_members = {.steps = found->of[STEPS],
                                        .languages = found->of[LANGUAGES],
                                        .link_language = found->of[LINK_LANGUAGE],
                                        .flags = found->of[FLAGS],
                                        .sources = found->of[SOURCES]};
        sr_model_read_steps(reader->fields, step_members, target);
    }
}

static void read_targets(target_reader *reader, const cJSON *list) {
    sr_model *model = reader->model;
    size_t element_count = (size_t)cJSON_GetArraySize(list);
    members *found = SR_NEW_ARRAY(reader->scratch, members, element_count);
    /* The list is large, so it gets enough room at once. An arena would keep each smaller copy. */
    model->targets.capacity = element_count + ROOM_FOR_UNLISTED_TARGETS;
    model->targets.items = SR_NEW_ARRAY(reader->arena, sr_target, model->targets.capacity);
    for (const cJSON *object = sr_fields_elements(reader->fields, list); object; object = object->next) {
        members *of_target = &found[model->targets.count];
        sr_fields_pick(reader->fields, object, target_keys, of_target->of);
        sr_target target = read_identity(reader, object, of_target);
        SR_PUSH(reader->arena, model->targets, target);
    }
    /* Aliases come after all names, so that none takes the name of a later target. */
    size_t listed_count = model->targets.count;
    for (uint32_t i = 0; i < listed_count; i++) {
        SR_EACH(alias, model->targets.items[i].aliases) {
            give_name(reader, *alias, i);
        }
    }
    for (size_t i = 0; i < listed_count; i++) {
        read_links_and_steps(reader, &found[i], i);
    }
}

/* Whether the target has artifacts, or sources in a language that has only one group. */
static bool lists_files(const sr_target *target) {
    sr_steps groups = {0};
    for (size_t first = 0; first < target->compiles.count; first += groups.count) {
        groups = sr_steps_of_language(target->compiles, first);
        if (groups.count == 1 && groups.items[0].sources.count > 0) {
            return true;
        }
    }
    return target->artifacts.count > 0;
}

bool sr_model_read_targets(sr_fields *fields, const cJSON *list, sr_model *model) {
    sr_arena scratch = {0};
    target_reader reader = {.fields = fields, .arena = fields->arena, .scratch = &scratch, .model = model};
    read_targets(&reader, list);
    sr_arena_free(&scratch);
    SR_EACH(target, model->targets) {
        if (lists_files(target)) {
            return true;
        }
    }
    return false;
}
