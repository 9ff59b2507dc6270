#include "lang/support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__)
#define SHARED_BLOCK_SIZE 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SHARED_BLOCK_SIZE 0
#endif
#endif
#ifndef SHARED_BLOCK_SIZE
#define SHARED_BLOCK_SIZE 32768
#endif

/* Nothing in the program holds a type that is aligned more strictly. */
#define ALIGNMENT alignof(uint64_t)

/* Many arenas live for one step and hold little, so an arena's first shared block is small. */
enum { FIRST_BLOCK_SIZE = 960 };

/* One piece of memory from the C library. The blocks of an arena form a list, newest first. */
struct sr_arena_block {
    struct sr_arena_block *previous;
    uint64_t bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("scorep-rules: error: out of memory\n", stderr);
    exit(2);
}

/* Returns `size` zeroed bytes in a new block, which the arena now owns. */
static void *add_block(sr_arena *arena, size_t size) {
    struct sr_arena_block *block = calloc(1, sizeof *block + size);
    if (!block) {
        out_of_memory();
    }
    block->previous = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

/* Starts a new block for small allocations to share, with room for at least `needed` bytes. What was left of
   the one before stays unused. */
static void start_shared_block(sr_arena *arena, size_t needed) {
    size_t size = SHARED_BLOCK_SIZE;
    if (!arena->next && needed <= FIRST_BLOCK_SIZE) {
        size = FIRST_BLOCK_SIZE;
    }
    arena->next = add_block(arena, size);
    arena->left = size;
}

void *sr_arena_allocate(sr_arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2) {
        out_of_memory();
    }
    /* A large allocation gets a block of its own, so that at most a quarter of a shared block is wasted. */
    if (SHARED_BLOCK_SIZE == 0 || total > SHARED_BLOCK_SIZE / 4) {
        return add_block(arena, total);
    }
    total = (total + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || total > arena->left) {
        start_shared_block(arena, total);
    }
    void *memory = arena->next;
    arena->next += total;
    arena->left -= total;
    return memory;
}

void sr_arena_free(sr_arena *arena) {
    while (arena->blocks) {
        struct sr_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (sr_arena){0};
}

void *sr_arena_grow(sr_arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) {
        return items;
    }
    *capacity = 2 * count;
    if (count == 0) {
        *capacity = 2;
    }
    void *larger = sr_arena_allocate(arena, *capacity, size);
    if (items) {
        memcpy(larger, items, count * size);
    }
    return larger;
}

void sr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, size, compare);
    }
}
