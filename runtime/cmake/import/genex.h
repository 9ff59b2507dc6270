/* CMake's generator expressions, as far as links and options use them. */
#ifndef SR_CMAKE_GENEX_H
#define SR_CMAKE_GENEX_H

#include "runtime/cmake/import/recording.h"

/* Stands in a result wherever a part of it could not be worked out. */
#define SR_GENEX_UNKNOWN '\x01'
/* Stands on both sides of a target's name, where CMake would put the path of its file or its objects. */
#define SR_GENEX_FILE_OF '\x02'

typedef struct {
    sr_arena *arena;
    const sr_recording *recording;
    const char *config;
    const sr_recorded_directory *directory; /* Where names are looked up. */
    const sr_recorded_target *owner;        /* Whose property it is. May be NULL. */
    const sr_recorded_target *consumer;     /* The target that is being built, or NULL if it is not known. */
    const char *language;                   /* Of the compile or the link, or NULL if it is not known. */
    bool needed_consumer;                   /* Set when one of those two was missed. */
    unsigned depth;                         /* Start both at 0. They bound the work. */
    size_t work;
} sr_genex_context;

/* Never fails: what is unknown, wrong or too large gives SR_GENEX_UNKNOWN in the result. */
const char *sr_genex_evaluate(sr_genex_context *context, const char *text);

/* The elements of a list, keeping each generator expression whole. */
sr_strings sr_genex_split(sr_arena *arena, const char *text);

#endif
