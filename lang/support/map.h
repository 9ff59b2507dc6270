/* Hash maps from text to pointers, and interned strings. */
#ifndef SR_SUPPORT_MAP_H
#define SR_SUPPORT_MAP_H

#include <stdint.h>

#include "lang/support/text.h"

typedef struct {
    const char *key;
    void *value;
} sr_map_entry;

/* A zeroed sr_map is empty. `entries` is in order of insertion, and may be read directly. */
typedef struct {
    SR_VECTOR(sr_map_entry) entries;
    uint32_t *slots;   /* An index into `entries` plus one, or 0 where free. */
    size_t slot_count; /* It is 0 or a power of two. */
} sr_map;

/* Returns the key's entry, or NULL if the key is absent. The pointer holds until the next addition. */
sr_map_entry *sr_map_find(const sr_map *map, const char *key);

/* Returns the key's value, or NULL if the key is absent. */
void *sr_map_get(const sr_map *map, const char *key);

/* Finds the key, or adds a copy of it with a NULL value. The pointer holds until the next addition. */
sr_map_entry *sr_map_enter(sr_arena *arena, sr_map *map, const char *key);

/* The key's value. Where there is none yet, it becomes a zeroed `type`. */
#define SR_MAP_OBTAIN(arena, map, key, type) ((type *)sr_map_obtain(arena, map, key, sizeof(type)))
void *sr_map_obtain(sr_arena *arena, sr_map *map, const char *key, size_t size);

/* Adds the key or replaces its value. The map copies the key, but keeps only the pointer to the value. */
void sr_map_set(sr_arena *arena, sr_map *map, const char *key, const void *value);

/* Returns the map's one copy of `text`, so that equal texts have equal pointers. */
const char *sr_map_intern(sr_arena *arena, sr_map *map, const char *text);

/* Uses the map as a set: returns true only the first time that it sees `key`. */
bool sr_map_mark(sr_arena *arena, sr_map *map, const char *key);

/* Returns the keys in the order of insertion. */
sr_strings sr_map_keys(sr_arena *arena, const sr_map *map);

/* These compute the FNV-1a hash. It is the same on every machine, but is no defence against forgery. */
uint64_t sr_map_hash(const char *text);
uint64_t sr_map_hash_bytes(const char *bytes, size_t length);

#endif
