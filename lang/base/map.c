#include "lang/base/map.h"

#include <string.h>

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

/* The slot that holds `key`, or the free one where it belongs. */
static uint32_t *slot_of(const sr_map *map, const char *key) {
    size_t mask = map->slot_count - 1;
    uint64_t hash = sr_map_hash(key);
    size_t at = (hash ^ hash >> 32) & mask;
    while (map->slots[at] && strcmp(map->entries.items[map->slots[at] - 1].key, key) != 0) {
        at = (at + 1) & mask;
    }
    return &map->slots[at];
}

static void rehash(sr_arena *arena, sr_map *map) {
    map->slot_count = map->slot_count ? 2 * map->slot_count : 8;
    map->slots = SR_NEW_ARRAY(arena, uint32_t, map->slot_count);
    for (uint32_t i = 0; i < map->entries.count; i++) {
        *slot_of(map, map->entries.items[i].key) = i + 1;
    }
}

sr_map_entry *sr_map_find(const sr_map *map, const char *key) {
    uint32_t slot = map->entries.count ? *slot_of(map, key) : 0;
    return slot ? &map->entries.items[slot - 1] : NULL;
}

void *sr_map_get(const sr_map *map, const char *key) {
    const sr_map_entry *entry = sr_map_find(map, key);
    return entry ? entry->value : NULL;
}

sr_map_entry *sr_map_enter(sr_arena *arena, sr_map *map, const char *key) {
    if (2 * map->entries.count >= map->slot_count) {
        rehash(arena, map);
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
