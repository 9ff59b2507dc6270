/* What the parser of generator expressions shares with the files that give them their meaning. */
#ifndef SR_CMAKE_GENEX_CALL_H
#define SR_CMAKE_GENEX_CALL_H

#include <limits.h>

#include "runtime/cmake/import/genex.h"

#define SR_GENEX_MANY UINT_MAX

/* One $<name:parameters>, whose parameters are evaluated already. */
typedef struct {
    sr_genex_context *context;
    const char *name;
    sr_strings parameters;
    const char *first, *second; /* Parameters, or NULL. */
} sr_genex_call;

typedef struct {
    const char *glob;                                 /* Of names. NULL closes a table. */
    unsigned fewest, most;                            /* Parameters. */
    bool tolerant;                                    /* It can do with parameters that are partly unknown. */
    const char *(*evaluate)(const sr_genex_call *it); /* Returns NULL for "unknown". */
} sr_genex_meaning;

/* The expressions that depend only on their parameters, and those that ask about the build. */
extern const sr_genex_meaning sr_genex_operations[];
extern const sr_genex_meaning sr_genex_queries[];

static inline const char *sr_genex_truth(bool value) {
    return value ? "1" : "0";
}

/* The parameters after the first. */
static inline sr_strings sr_genex_rest(const sr_genex_call *it) {
    return (sr_strings){.items = it->parameters.items + 1, .count = it->parameters.count - 1};
}

/* As strcmp, but part by part as CMake does. */
int sr_genex_compare_versions(const char *left, const char *right);

#endif
