/* Arenas own all memory: nothing is freed but a whole arena. */
#ifndef SR_SUPPORT_ARENA_H
#define SR_SUPPORT_ARENA_H

#include <stddef.h>

/* A zeroed sr_arena is empty and ready. */
typedef struct {
    struct sr_arena_block *blocks; /* Everything that sr_arena_free releases. */
    char *next;                    /* Where the next small allocation goes. */
    size_t left;                   /* How many bytes are free there. */
} sr_arena;

/* Returns zeroed room for `count` objects. Never fails: without memory the process ends with status 2. */
void *sr_arena_allocate(sr_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Frees everything and leaves the arena ready for reuse. */
void sr_arena_free(sr_arena *arena);

/* Returns `items`, or a copy with a larger `*capacity`, so that there is room for one more than `count`. */
void *sr_arena_grow(sr_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* These allocate one zeroed object, and `count` of them. */
#define SR_NEW(arena, type) ((type *)sr_arena_allocate(arena, 1, sizeof(type)))
#define SR_NEW_ARRAY(arena, type, count) ((type *)sr_arena_allocate(arena, count, sizeof(type)))

/* The number of elements of a true array. It is wrong for a pointer. */
#define SR_COUNT(array) (sizeof(array) / sizeof *(array))

/* A growing array. A zeroed one is empty. Pushing may move the items. */
#define SR_VECTOR(type)                                                                                      \
    struct {                                                                                                 \
        __typeof__(type) *items;                                                                             \
        size_t count, capacity;                                                                              \
    }

/* Appends the last argument to a vector. That argument must not itself push to the vector. */
#define SR_PUSH(arena, vector, ...)                                                                          \
    do {                                                                                                     \
        (vector).items = sr_arena_grow(arena, (vector).items, (vector).count, &(vector).capacity,            \
                                       sizeof *(vector).items);                                              \
        (vector).items[(vector).count] = __VA_ARGS__;                                                        \
        (vector).count++;                                                                                    \
    } while (0)

/* Loops with `item` pointing at each element in turn. The body must not push to the vector. */
#define SR_EACH(item, vector)                                                                                \
    for (__typeof__(*(vector).items) *(item) = (vector).items;                                               \
         (item) && (item) != (vector).items + (vector).count; (item)++)

/* Sorts a vector with a qsort comparison. */
#define SR_SORT(vector, compare) sr_sort((vector).items, (vector).count, sizeof *(vector).items, compare)

/* qsort, except that `items` may be NULL when there are none. */
void sr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
