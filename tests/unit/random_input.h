/* Seeded random rules and models, over so few names that they often meet. */
#ifndef SR_TESTS_RANDOM_INPUT_H
#define SR_TESTS_RANDOM_INPUT_H

#include <stdint.h>

#include "lang/support/text.h"

/* The facts are f0, f1 and so on. A rule that says one tests only lower ones under `not`. */
enum { RANDOM_FACTS = 3 };

typedef struct {
    sr_arena *arena;
    uint64_t state;
} random_source;

size_t random_below(random_source *random, size_t bound);

/* The statements of one file, untidily spaced and commented, each with its line end. Ids hold `layer`. */
sr_strings random_statements(random_source *random, int layer);

/* A model file with cycles, aliases, interface links and variables of single directories. */
const char *random_model(random_source *random);

#endif
