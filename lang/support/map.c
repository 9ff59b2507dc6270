/* The entries stand in an array in the order of insertion. A separate table of slots, which is never more
   than half full, finds them by hash with linear probing. Nothing is ever removed. */
#include "lang/support/map.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 8 };

uint64_t sr_map_hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    }
    return hash;
}

uint64_t sr_map_hash(const char *text) {
    return sr_map_hash_bytes(text, strlen(text));
}

/* Many keys are long paths, so this takes eight bytes at a time. Unlike sr_map_hash, it is never stored. */
static uint64_t hash_for_slot(const char *key) {
    size_t left = strlen(key);
    uint64_t hash = left;
    for (; left >= sizeof hash; left -= sizeof hash, key += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, key, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    hash = (hash ^ sr_map_hash_bytes(key, left)) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

/* Returns the slot that holds `key`, or else the free slot where it belongs. The map must have slots. */
static uint32_t *slot_of(const sr_map *map, const char *key) {
    size_t mask = map->slot_count - 1;
    size_t at = hash_for_slot(key) & mask;
    while (map->slots[at] && strcmp(map->entries.items[map->slots[at] - 1].key, key) != 0) {
        at = (at + 1) & mask;
    }
    return &map->slots[at];
}

/* Doubles the table of slots and enters every key again. */
static void grow_slots(sr_arena *arena, sr_map *map) {
    map->slot_count *= 2;
    if (map->slot_count == 0) {
        map->slot_count = FIRST_SLOT_COUNT;
    }
    map->slots = SR_NEW_ARRAY(arena, uint32_t, map->slot_count);
    for (uint32_t i = 0; i < map->entries.count; i++) {
        *slot_of(map, map->entries.items[i].key) = i + 1;
    }
}

sr_map_entry *sr_map_find(const sr_map *map, const char *key) {
    if (map->entries.count == 0) {
        return NULL;
    }
    uint32_t slot = *slot_of(map, key);
    if (slot == 0) {
        return NULL;
    }
    return &map->entries.items[slot - 1];
}

void *sr_map_get(const sr_map *map, const char *key) {
    const sr_map_entry *entry = sr_map_find(map, key);
    if (!entry) {
        return NULL;
    }
    return entry->value;
}

sr_map_entry *sr_map_enter(sr_arena *arena, sr_map *map, const char *key) {
    if (2 * map->entries.count >= map->slot_count) {
        grow_slots(arena, map);
    }
    uint32_t *slot = slot_of(map, key);
    if (!*slot) {
        SR_PUSH(arena, map->entries, (sr_map_entry){.key = sr_text_copy(arena, key)});
        *slot = (uint32_t)map->entries.count;
    }
    return &map->entries.items[*slot - 1];
}

void *sr_map_obtain(sr_arena *arena, sr_map *map, const char *key, size_t size) {
    sr_map_entry *entry = sr_map_enter(arena, map, key);
    if (!entry->value) {
        entry->value = sr_arena_allocate(arena, 1, size);
    }
    return entry->value;
}

void sr_map_set(sr_arena *arena, sr_map *map, const char *key, const void *value) {
    sr_map_enter(arena, map, key)->value = (void *)value;
}

const char *sr_map_intern(sr_arena *arena, sr_map *map, const char *text) {
    return sr_map_enter(arena, map, text)->key;
}

bool sr_map_mark(sr_arena *arena, sr_map *map, const char *key) {
    size_t before = map->entries.count;
    sr_map_enter(arena, map, key);
    return map->entries.count > before;
}

sr_strings sr_map_keys(sr_arena *arena, const sr_map *map) {
    sr_strings keys = {0};
    SR_EACH(entry, map->entries) {
        SR_PUSH(arena, keys, entry->key);
    }
    return keys;
}
