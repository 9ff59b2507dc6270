/* What a generator expression is evaluated against, and the marks that its result can hold. */
#ifndef SR_CMAKE_GENEX_CONTEXT_H
#define SR_CMAKE_GENEX_CONTEXT_H

#include "runtime/cmake/recording/recording.h"

/* This character stands in a result wherever a part of it could not be worked out. */
#define SR_GENEX_UNKNOWN '\x01'
/* This character stands on both sides of a target's name, where CMake would put the path of the target's file
   or of its objects. */
#define SR_GENEX_FILE_OF '\x02'

typedef struct {
    sr_arena *arena;
    const sr_recording *recording;
    const char *config;                     /* The build type, such as "Release", or "". */
    const sr_recorded_directory *directory; /* Names of targets are looked up from here. */
    const sr_recorded_target *owner;        /* The target whose property is evaluated, or NULL. */
    const sr_recorded_target *consumer;     /* The target that is being built, or NULL if it is not known. */
    const char *language;                   /* The language of the compile or link, or NULL if not known. */
    /* The evaluation sets this when an expression asks for a `consumer` or a `language` that is NULL. */
    bool needed_consumer;
    /* These two start at 0. The evaluation counts in them how deep it is and how much it has done. */
    unsigned depth;
    size_t work;
} sr_genex_context;

#endif
