/* One walk over the data both writes and reads it, so the two cannot drift apart. A number takes 7 bits a
   byte. A text, like a map of variables, is spelled out the first time and referred to by its number
   afterwards. */
#include "runtime/cmake/import/saved_import.h"

#include <inttypes.h>
#include <string.h>

/* Raise the number whenever the form changes, or the importer would now come to another model. */
#define HEADING "scorep-rules import 5 " SR_VERSION "\n"

typedef struct {
    sr_arena *arena;
    bool reading, damaged;
    sr_buffer output;
    const char *at, *end;
    sr_map numbers;     /* In writing, the set of texts so far... */
    sr_map map_numbers; /* ...and of the maps' addresses. */
    sr_strings texts;   /* In reading, the same by number. */
    SR_VECTOR(const sr_map *) maps;
} coder;

static uint64_t code_number(coder *io, uint64_t value) {
    if (!io->reading) {
        uint64_t rest = value;
        for (; rest >= 0x80; rest >>= 7) {
            sr_buffer_add_char(&io->output, (char)(rest | 0x80));
        }
        sr_buffer_add_char(&io->output, (char)rest);
        return value;
    }
    value = 0;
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

static size_t code_below(coder *io, size_t value, size_t limit) {
    uint64_t number = code_number(io, value);
    io->damaged |= number >= limit;
    return io->damaged ? 0 : (size_t)number;
}

/* Every element takes at least a byte, which bounds what a damaged count can allocate. */
static size_t code_count(coder *io, size_t count) {
    return code_below(io, count, io->reading ? (size_t)(io->end - io->at) + 1 : SIZE_MAX);
}

#define CODE_LENGTH(io, vector)                                                                              \
    do {                                                                                                     \
        (vector).count = code_count(io, (vector).count);                                                     \
        if ((io)->reading && (vector).count) {                                                               \
            (vector).capacity = (vector).count;                                                              \
            (vector).items = sr_arena_allocate((io)->arena, (vector).count, sizeof *(vector).items);         \
        }                                                                                                    \
    } while (0)

/* The number of `key` in the set, counting from 1, and whether it is new. */
static size_t number_of(coder *io, sr_map *set, const char *key, bool *first) {
    size_t before = set->entries.count;
    const sr_map_entry *entry = sr_map_enter(io->arena, set, key);
    *first = set->entries.count > before;
    return (size_t)(entry - set->entries.items) + 1;
}

static void code_optional_text(coder *io, const char **text) {
    if (!io->reading) {
        bool first = false;
        code_number(io, *text ? number_of(io, &io->numbers, *text, &first) : 0);
        if (first) {
            sr_buffer_add_bytes(&io->output, *text, strlen(*text) + 1);
        }
        return;
    }
    size_t number = code_below(io, 0, io->texts.count + 2);
    if (number > io->texts.count) {
        SR_PUSH(io->arena, io->texts, io->at);
        io->at += strlen(io->at);
        io->at += io->at < io->end;
    }
    *text = number ? io->texts.items[number - 1] : NULL;
}

static void code_text(coder *io, const char **text) {
    code_optional_text(io, text);
    io->damaged |= !*text;
    *text = *text ? *text : "";
}

static void code_texts(coder *io, sr_strings *texts) {
    CODE_LENGTH(io, *texts);
    SR_EACH(text, *texts) {
        code_text(io, text);
    }
}

static void code_map(coder *io, sr_map *map) {
    size_t count = code_count(io, map->entries.count);
    for (size_t i = 0; i < count; i++) {
        const char *key = io->reading ? NULL : map->entries.items[i].key;
        const char *value = io->reading ? NULL : map->entries.items[i].value;
        code_text(io, &key);
        code_text(io, &value);
        if (io->reading) {
            sr_map_set(io->arena, map, key, value);
        }
    }
}

static void code_shared_map(coder *io, const sr_map **map) {
    if (!io->reading) {
        bool first = false;
        code_number(io, *map ? number_of(io, &io->map_numbers,
                                         sr_text_format(io->arena, "%p", (const void *)*map), &first)
                             : 0);
        if (first) {
            sr_map copy = **map;
            code_map(io, &copy);
        }
        return;
    }
    size_t number = code_below(io, 0, io->maps.count + 2);
    if (number > io->maps.count) {
        sr_map *fresh = SR_NEW(io->arena, sr_map);
        SR_PUSH(io->arena, io->maps, fresh);
        code_map(io, fresh);
    }
    *map = number ? io->maps.items[number - 1] : NULL;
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
}

static void code_target(coder *io, sr_target *target, size_t target_count) {
    code_text(io, &target->name);
    code_texts(io, &target->aliases);
    target->type = (sr_target_type)code_below(io, target->type, SR_TARGET_TYPE_COUNT);
    target->imported = code_below(io, target->imported, 2);
    code_text(io, &target->directory);
    code_shared_map(io, &target->variables);
    code_links(io, &target->own, target_count);
    code_links(io, &target->interface, target_count);
    CODE_LENGTH(io, target->compiles);
    SR_EACH(step, target->compiles) {
        code_step(io, step);
    }
    code_step(io, &target->link);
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

/* The heading, and a line with the FNV-1a sum of the body. Its length is fixed. */
static const char *head_for(sr_arena *arena, const char *body, size_t length) {
    return sr_text_format(arena, HEADING "%016" PRIx64 "\n", sr_map_hash_bytes(body, length));
}

sr_buffer sr_saved_import_encode(sr_arena *arena, const sr_saved_import *saved) {
    coder io = {.arena = arena, .output = {.arena = arena}};
    sr_saved_import same = *saved; /* The walk stores each value that it writes back where it found it. */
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
