/* One walk over the data both writes and reads it, so the two cannot drift apart. Each code_ function writes
   the value that it is given, or reads a value into that place. A new field of the model needs one line in
   the function for its type, and a higher number in HEADING.

   A number takes seven bits in each byte, lowest first, and the top bit says that more bytes follow. A text
   is numbered when it first occurs, and only then spelled out. So the list "-g", "-O2", "-g" is saved as its
   length 3, then 1 "-g", 2 "-O2", 1. The number 0 stands for NULL. Maps of variables that targets share are
   numbered in the same way. */
#include "runtime/cmake/import/saved_import.h"

#include <inttypes.h>
#include <string.h>

/* Raise the number whenever the form changes, or the importer would now come to another model. */
#define HEADING "scorep-rules import 9 " SR_VERSION "\n"

typedef struct {
    sr_arena *arena;
    bool reading;
    bool damaged; /* Once this is set, the walk goes on to its end with harmless values. */

    /* These fields serve for writing. */
    sr_buffer output;
    sr_map written_texts; /* The set of texts so far. */
    sr_map written_maps;  /* The set of the addresses of the shared maps so far. */

    /* These fields serve for reading. */
    const char *at, *end;
    sr_strings read_texts;
    SR_VECTOR(const sr_map *) read_maps;
} coder;

static void write_number(coder *io, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        sr_buffer_add_char(&io->output, (char)(value | 0x80));
    }
    sr_buffer_add_char(&io->output, (char)value);
}

static uint64_t read_number(coder *io) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && io->at < io->end; shift += 7) {
        unsigned char byte = (unsigned char)*io->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    io->damaged = true;
    return 0;
}

/* Reads a number that must be less than `limit`. */
static size_t read_below(coder *io, size_t limit) {
    uint64_t number = read_number(io);
    if (io->damaged || number >= limit) {
        io->damaged = true;
        return 0;
    }
    return (size_t)number;
}

/* Returns the number that it has read, or `value` after writing it. */
static uint64_t code_number(coder *io, uint64_t value) {
    if (io->reading) {
        return read_number(io);
    }
    write_number(io, value);
    return value;
}

/* Does the same as code_number for a number that must be less than `limit`. */
static size_t code_below(coder *io, size_t value, size_t limit) {
    if (io->reading) {
        return read_below(io, limit);
    }
    write_number(io, value);
    return value;
}

/* Codes the length of a list. Each element takes at least a byte, which limits what a damaged length can make
   the reader allocate. */
static size_t code_count(coder *io, size_t count) {
    if (io->reading) {
        return read_below(io, (size_t)(io->end - io->at) + 1);
    }
    write_number(io, count);
    return count;
}

/* Codes the length of a vector, and in reading makes room for that many zeroed elements. */
#define CODE_LENGTH(io, vector)                                                                              \
    do {                                                                                                     \
        (vector).count = code_count(io, (vector).count);                                                     \
        if ((io)->reading && (vector).count) {                                                               \
            (vector).capacity = (vector).count;                                                              \
            (vector).items = sr_arena_allocate((io)->arena, (vector).count, sizeof *(vector).items);         \
        }                                                                                                    \
    } while (0)

/* Writes the place of `key` in the set, counting from 1. Returns true if the key had to be added. */
static bool write_place(coder *io, sr_map *set, const char *key) {
    size_t count_before = set->entries.count;
    const sr_map_entry *entry = sr_map_enter(io->arena, set, key);
    write_number(io, (size_t)(entry - set->entries.items) + 1);
    return set->entries.count > count_before;
}

static void write_optional_text(coder *io, const char *text) {
    if (!text) {
        write_number(io, 0);
    } else if (write_place(io, &io->written_texts, text)) {
        sr_buffer_add_bytes(&io->output, text, strlen(text) + 1);
    }
}

static const char *read_optional_text(coder *io) {
    size_t next_new = io->read_texts.count + 1;
    size_t number = read_below(io, next_new + 1);
    if (number == 0) {
        return NULL;
    }
    if (number == next_new) {
        SR_PUSH(io->arena, io->read_texts, io->at);
        io->at += strlen(io->at);
        if (io->at < io->end) {
            io->at++;
        }
    }
    return io->read_texts.items[number - 1];
}

static void code_optional_text(coder *io, const char **text) {
    if (io->reading) {
        *text = read_optional_text(io);
    } else {
        write_optional_text(io, *text);
    }
}

static void code_text(coder *io, const char **text) {
    code_optional_text(io, text);
    if (!*text) {
        io->damaged = true;
        *text = "";
    }
}

static void code_texts(coder *io, sr_strings *texts) {
    CODE_LENGTH(io, *texts);
    SR_EACH(text, *texts) {
        code_text(io, text);
    }
}

static void write_map(coder *io, const sr_map *map) {
    write_number(io, map->entries.count);
    SR_EACH(entry, map->entries) {
        write_optional_text(io, entry->key);
        write_optional_text(io, entry->value);
    }
}

static void read_map(coder *io, sr_map *map) {
    for (size_t left = code_count(io, 0); left > 0; left--) {
        const char *key = NULL;
        const char *value = NULL;
        code_text(io, &key);
        code_text(io, &value);
        sr_map_set(io->arena, map, key, value);
    }
}

static void code_map(coder *io, sr_map *map) {
    if (io->reading) {
        read_map(io, map);
    } else {
        write_map(io, map);
    }
}

static const sr_map *read_shared_map(coder *io) {
    size_t next_new = io->read_maps.count + 1;
    size_t number = read_below(io, next_new + 1);
    if (number == 0) {
        return NULL;
    }
    if (number == next_new) {
        sr_map *map = SR_NEW(io->arena, sr_map);
        read_map(io, map);
        SR_PUSH(io->arena, io->read_maps, map);
    }
    return io->read_maps.items[number - 1];
}

/* Codes a pointer to a map, which may be NULL. Pointers that were equal are equal again after reading. */
static void code_shared_map(coder *io, const sr_map **map) {
    if (io->reading) {
        *map = read_shared_map(io);
    } else if (!*map) {
        write_number(io, 0);
    } else if (write_place(io, &io->written_maps, sr_text_format(io->arena, "%p", (const void *)*map))) {
        write_map(io, *map);
    }
}

static void code_links(coder *io, sr_links *links, size_t target_count) {
    CODE_LENGTH(io, links->targets);
    SR_EACH(target, links->targets) {
        *target = (uint32_t)code_below(io, *target, target_count);
    }
    code_texts(io, &links->libraries);
    code_texts(io, &links->flags);
}

static void code_step(coder *io, sr_step *step) {
    step->language = (sr_language)code_below(io, step->language, SR_LANGUAGE_COUNT);
    code_texts(io, &step->flags);
    code_texts(io, &step->inherited_flags);
    code_texts(io, &step->sources);
}

static void code_target(coder *io, sr_target *target, size_t target_count) {
    code_text(io, &target->name);
    code_texts(io, &target->aliases);
    target->type = (sr_target_type)code_below(io, target->type, SR_TARGET_TYPE_COUNT);
    target->imported = code_below(io, target->imported, 2);
    target->external = code_below(io, target->external, 2);
    target->is_tool = code_below(io, target->is_tool, 2);
    code_text(io, &target->directory);
    code_shared_map(io, &target->variables);
    code_links(io, &target->own, target_count);
    code_links(io, &target->interface, target_count);
    CODE_LENGTH(io, target->compiles);
    SR_EACH(step, target->compiles) {
        code_step(io, step);
    }
    code_step(io, &target->link);
    code_texts(io, &target->artifacts);
    code_texts(io, &target->files.objects);
    code_texts(io, &target->files.include_folders);
    code_texts(io, &target->files.forced_headers);
    code_texts(io, &target->files.library_folders);
    code_texts(io, &target->files.whole_archives);
}

static void code_model(coder *io, sr_model *model) {
    code_text(io, &model->config);
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        code_optional_text(io, &model->compilers[language].id);
        code_optional_text(io, &model->compilers[language].version);
        code_optional_text(io, &model->compilers[language].path);
    }
    code_map(io, &model->variables);
    code_texts(io, &model->warnings);
    CODE_LENGTH(io, model->targets);
    SR_EACH(target, model->targets) {
        code_target(io, target, model->targets.count);
    }
}

static void code_saved_import(coder *io, sr_saved_import *saved) {
    CODE_LENGTH(io, saved->stamps);
    SR_EACH(stamp, saved->stamps) {
        code_text(io, &stamp->path);
        stamp->time = (int64_t)code_number(io, (uint64_t)stamp->time);
        stamp->size = (int64_t)code_number(io, (uint64_t)stamp->size);
    }
    code_optional_text(io, &saved->preset);
    code_texts(io, &saved->target_globs);
    code_texts(io, &saved->flag_globs);
    code_texts(io, &saved->project.watched);
    code_texts(io, &saved->project.other_variables);
    CODE_LENGTH(io, saved->project.models);
    SR_EACH(model, saved->project.models) {
        code_model(io, model);
    }
}

/* Returns what stands before the body: the heading, and a line with the body's FNV-1a sum. Its length does
   not depend on the body. */
static const char *head_for(sr_arena *arena, const char *body, size_t length) {
    return sr_text_format(arena, HEADING "%016" PRIx64 "\n", sr_map_hash_bytes(body, length));
}

sr_buffer sr_saved_import_encode(sr_arena *arena, const sr_saved_import *saved) {
    coder io = {.arena = arena, .output = {.arena = arena}};
    /* The walk stores each value that it has written back where it found it, so it cannot take a constant. */
    sr_saved_import same = *saved;
    code_saved_import(&io, &same);
    sr_buffer whole = {.arena = arena};
    sr_buffer_add(&whole, head_for(arena, io.output.bytes, io.output.length));
    sr_buffer_add_bytes(&whole, io.output.bytes, io.output.length);
    return whole;
}

bool sr_saved_import_decode(sr_arena *arena, const char *bytes, size_t length, sr_saved_import *saved) {
    size_t head = strlen(head_for(arena, "", 0));
    *saved = (sr_saved_import){0};
    if (length < head || !sr_text_starts(bytes, head_for(arena, bytes + head, length - head))) {
        return false;
    }
    coder io = {.arena = arena, .reading = true, .at = bytes + head, .end = bytes + length};
    code_saved_import(&io, saved);
    return !io.damaged && io.at == io.end && saved->project.models.count > 0;
}
