#include "runtime/cmake/recording/parse.h"

#include <string.h>

/* These two characters end every field. A record is its kind and a fixed number of fields, as the table
   `records` lists them. With "|" for the end of a field, "alias|Demo::core|core|" is one record. */
#define FIELD_END "\x1f\x1e"

enum { MOST_FIELDS = 10 };

typedef struct {
    sr_arena *arena;
    sr_recording *recording;
    sr_map directories;             /* The directories so far, by the path of their binary directory. */
    sr_recorded_directory *current; /* The last directory to end. Records of targets belong to it. */
    sr_map last_assignments;        /* Maps a name to its last sr_recorded_assignment in any directory. */
    sr_map *values;                 /* The variables' values, which the records change one by one. */
    bool values_shared;             /* Some directory points to `values`, so a change needs a copy. */
} reader;

static bool read_enter(reader *in, char **fields) {
    sr_recorded_directory *directory = SR_NEW(in->arena, sr_recorded_directory);
    *directory = (sr_recorded_directory){.source = fields[2],
                                         .parent = sr_map_get(&in->directories, fields[1]),
                                         .index = in->recording->directories.count};
    sr_map_set(in->arena, &in->directories, fields[0], directory);
    SR_PUSH(in->arena, in->recording->directories, directory);
    /* The first directory is the top one, and every other needs a known parent. */
    return (directory->parent == NULL) == (directory->index == 0);
}

static bool read_assign(reader *in, char **fields) {
    sr_recorded_directory *directory = sr_map_get(&in->directories, fields[0]);
    if (directory) {
        sr_recorded_assignment *assignment = SR_NEW(in->arena, sr_recorded_assignment);
        if (strcmp(fields[2], "removed") != 0) {
            assignment->value = fields[3];
        }
        assignment->by_package = strcmp(fields[2], "package") == 0;
        sr_map_set(in->arena, &directory->assignments, fields[1], assignment);
        sr_map_set(in->arena, &in->last_assignments, fields[1], assignment);
    }
    return true;
}

/* An assignment is recorded with its value evaluated once more. This puts the true value in its place. */
static bool read_exact(reader *in, char **fields) {
    sr_recorded_assignment *assignment = sr_map_get(&in->last_assignments, fields[0]);
    if (assignment && sr_text_equal(assignment->value, fields[1])) {
        assignment->value = fields[2];
    }
    return true;
}

static void set_value(reader *in, const char *name, const char *value) {
    if (sr_text_equal(sr_map_get(in->values, name), value)) {
        return;
    }
    if (in->values_shared) {
        sr_map *copy = SR_NEW(in->arena, sr_map);
        SR_EACH(entry, in->values->entries) {
            sr_map_set(in->arena, copy, entry->key, entry->value);
        }
        in->values = copy;
        in->values_shared = false;
    }
    sr_map_set(in->arena, in->values, name, value);
}

static bool read_value(reader *in, char **fields) {
    set_value(in, fields[0], fields[1]);
    return true;
}

static bool read_unset(reader *in, char **fields) {
    set_value(in, fields[0], NULL);
    return true;
}

static bool read_leave(reader *in, char **fields) {
    in->current = sr_map_get(&in->directories, fields[0]);
    if (in->current) {
        in->current->values = in->values;
        in->values_shared = true;
    }
    return in->current != NULL;
}

static bool read_top(reader *in, char **fields) {
    (void)fields;
    in->current = in->recording->directories.items[0];
    return true;
}

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

static bool read_compiler(reader *in, char **fields) {
    sr_recorded_compiler *compiler = SR_NEW(in->arena, sr_recorded_compiler);
    *compiler = (sr_recorded_compiler){
        .identity = {unless_empty(fields[1]), unless_empty(fields[2]), unless_empty(fields[3])},
        .frontend = fields[4],
        .wrapper_flag = fields[5],
        .wrapper_separator = fields[6],
        .implicit_libraries = sr_text_split(in->arena, fields[7], ";"),
        .runtime_libraries =
            sr_text_split(in->arena, sr_text_format(in->arena, "%s;%s", fields[8], fields[9]), ";")};
    sr_map_set(in->arena, &in->recording->compilers, fields[0], compiler);
    return true;
}

static sr_recorded_target *enter_target(reader *in, sr_map *names, const char *name) {
    sr_map_entry *entry = sr_map_enter(in->arena, names, name);
    if (!entry->value) {
        sr_recorded_target *target = SR_NEW(in->arena, sr_recorded_target);
        *target = (sr_recorded_target){
            .name = name, .directory = in->current, .index = in->recording->targets.count};
        SR_PUSH(in->arena, in->recording->targets, target);
        entry->value = target;
    }
    return entry->value;
}

static bool read_own(reader *in, char **fields) {
    sr_strings names = sr_text_split(in->arena, fields[0], ";");
    SR_EACH(name, names) {
        enter_target(in, &in->recording->global_targets, *name);
    }
    return true;
}

static bool read_imported(reader *in, char **fields) {
    sr_recorded_target *target = enter_target(in, &in->current->imported, fields[0]);
    target->imported = true;
    if (strcmp(fields[1], "global") == 0) {
        sr_map_set(in->arena, &in->recording->global_targets, fields[0], target);
    }
    return true;
}

static bool set_property(reader *in, const char *target_name, const char *name, const char *value) {
    sr_recorded_target *target = sr_recording_find_real(in->recording, in->current, target_name);
    if (target) {
        sr_map_set(in->arena, &target->properties, name, value);
    }
    return target != NULL;
}

static bool read_property(reader *in, char **fields) {
    return set_property(in, fields[0], fields[1], fields[2]);
}

static bool read_links(reader *in, char **fields) {
    static const char *const names[] = {"LINK_LIBRARIES", "INTERFACE_LINK_LIBRARIES",
                                        "INTERFACE_LINK_LIBRARIES_DIRECT", "INTERFACE_COMPILE_OPTIONS",
                                        "INTERFACE_LINK_OPTIONS"};
    for (size_t i = 0; i < SR_COUNT(names); i++) {
        if (!set_property(in, fields[0], names[i], fields[i + 1])) {
            return false;
        }
    }
    return true;
}

static bool read_alias(reader *in, char **fields) {
    sr_map_set(in->arena, &in->current->aliases, fields[0], fields[1]);
    return true;
}

static bool read_address(reader *in, char **fields) {
    sr_map_set(in->arena, &in->recording->addresses, fields[0], in->current);
    return true;
}

static bool read_fetched(reader *in, char **fields) {
    SR_PUSH(in->arena, in->recording->fetched_folders, fields[0]);
    return true;
}

static bool read_names(reader *in, char **fields) {
    in->recording->top_variables = sr_text_split(in->arena, fields[0], ";");
    return true;
}

static bool read_end(reader *in, char **fields) {
    in->recording->platform = fields[0];
    return true;
}

typedef struct {
    const char *kind;
    size_t field_count;
    bool needs_directory; /* It is about the last directory to end, so one must have ended. */
    bool (*read)(reader *in, char **fields); /* Returns false if the record does not fit those before it. */
} record;

/* The comment on each kind lists its fields. */
static const record records[] = {
    {"enter", 3, false, read_enter},       /* binary directory, its parent's, source directory */
    {"assign", 4, false, read_assign},     /* binary directory, name, "set", "package" or "removed", value */
    {"exact", 3, false, read_exact},       /* name, its value as evaluated, its true value */
    {"value", 2, false, read_value},       /* name, value from now on */
    {"unset", 1, false, read_unset},       /* name */
    {"leave", 1, false, read_leave},       /* binary directory, which has the values so far */
    {"top", 0, true, read_top},            /* the later records are of the top directory */
    {"compiler", 10, true, read_compiler}, /* language, and the variables in _sr_record_compilers */
    {"own", 1, true, read_own},            /* list of the directory's targets */
    {"imported", 2, true, read_imported},  /* name, "global" or "local" */
    {"links", 6, true, read_links},        /* target, and the properties in read_links */
    {"property", 3, true, read_property},  /* target, name, value */
    {"alias", 2, true, read_alias},        /* alias, target */
    {"address", 1, true, read_address},    /* the directory's mark in link properties */
    {"fetched", 1, true, read_fetched},    /* source folder of one content of FetchContent */
    {"names", 1, true, read_names},        /* list of the top directory's variables */
    {"end", 1, true, read_end},            /* CMAKE_SYSTEM_NAME */
};

/* Cuts the next field off `*text`. Returns NULL if no whole field is left. */
static char *next_field(char **text) {
    char *field = *text;
    for (char *end = field; (end = strchr(end, FIELD_END[0])); end++) {
        if (end[1] == FIELD_END[1]) {
            *end = '\0';
            *text = end + 2;
            return field;
        }
    }
    return NULL;
}

static bool read_record(reader *in, char **text) {
    const char *kind = next_field(text);
    const record *form = records;
    while (form < records + SR_COUNT(records) && !sr_text_equal(form->kind, kind)) {
        form++;
    }
    if (form == records + SR_COUNT(records) || (form->needs_directory && !in->current)) {
        return false;
    }
    char *fields[MOST_FIELDS];
    for (size_t i = 0; i < form->field_count; i++) {
        fields[i] = next_field(text);
        if (!fields[i]) {
            return false;
        }
    }
    return form->read(in, fields);
}

bool sr_recording_parse(sr_arena *arena, char *text, sr_recording *recording) {
    *recording = (sr_recording){0};
    reader in = {.arena = arena, .recording = recording, .values = SR_NEW(arena, sr_map)};
    while (!recording->platform) {
        if (!read_record(&in, &text)) {
            return false;
        }
    }
    SR_EACH(directory, recording->directories) {
        if (!(*directory)->values) {
            return false;
        }
    }
    return *text == '\0';
}
