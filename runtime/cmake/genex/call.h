/* One generator expression, as the parser hands it to the function that works out its value.
   To add an expression, write such a function and give it a row in operations.c or queries.c. */
#ifndef SR_CMAKE_GENEX_CALL_H
#define SR_CMAKE_GENEX_CALL_H

#include <limits.h>

#include "runtime/cmake/genex/context.h"

/* As the most parameters of an expression, this means that there is no limit. */
#define SR_GENEX_MANY UINT_MAX

/* One $<name:parameters>, whose name and parameters have been evaluated. */
typedef struct {
    sr_genex_context *context;
    const char *name;
    sr_strings parameters;
    const char *first, *second; /* The first two parameters. One that is missing is NULL. */
} sr_genex_call;

/* A row in a table of expressions. */
typedef struct {
    const char *glob;      /* It matches the names that the row is for. NULL ends a table. */
    unsigned fewest, most; /* With any other number of parameters, the value is unknown. */
    bool accepts_unknown;  /* Without this, a parameter that is partly unknown makes the value unknown. */
    const char *(*evaluate)(const sr_genex_call *call); /* Returns the value, or NULL if it is unknown. */
} sr_genex_meaning;

/* The expressions that depend only on their parameters. */
extern const sr_genex_meaning sr_genex_operations[];

/* The expressions that ask about the configuration, the compilers or a target. */
extern const sr_genex_meaning sr_genex_queries[];

/* Spells a truth value as CMake does. */
static inline const char *sr_genex_truth(bool value) {
    return value ? "1" : "0";
}

/* Returns the parameters after the first, of which there must be one. */
static inline sr_strings sr_genex_rest(const sr_genex_call *call) {
    return (sr_strings){.items = call->parameters.items + 1, .count = call->parameters.count - 1};
}

/* Returns the target that the first parameter names, or NULL. */
static inline const sr_recorded_target *sr_genex_named_target(const sr_genex_call *call) {
    return sr_recording_find(call->context->recording, call->context->directory, call->first);
}

#endif
