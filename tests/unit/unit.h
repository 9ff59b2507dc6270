/* cmocka with the headers that it needs, and an arena for each test. */
#ifndef SR_TESTS_UNIT_H
#define SR_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "lang/support/arena.h"

static inline int unit_open_arena(void **state) {
    *state = calloc(1, sizeof(sr_arena));
    return *state ? 0 : -1;
}

static inline int unit_close_arena(void **state) {
    sr_arena_free(*state);
    free(*state);
    return 0;
}

/* A test whose `*state` is an empty sr_arena. */
#define UNIT_TEST(function) cmocka_unit_test_setup_teardown(function, unit_open_arena, unit_close_arena)

#endif
