/* Finding the patterns of `mentions` among a source's tokens. Private to runtime/evidence. */
#ifndef SR_EVIDENCE_PHRASES_H
#define SR_EVIDENCE_PHRASES_H

#include "runtime/evidence/tokens.h"

/* The first place of one pattern in a file. */
typedef struct {
    uint32_t pattern; /* It indexes the patterns that the phrases were made of. */
    uint32_t line;
    const char *text; /* The tokens that matched. */
} sr_mention;

typedef SR_VECTOR(sr_mention) sr_mentions;

/* Patterns, each split into a glob for each token. So "use mpi_*" is "use" and "mpi_*", and "std::thread" is
   "std", ":", ":" and "thread". */
typedef struct sr_phrases sr_phrases;

/* Prepares the patterns for sources of the dialect. In Fortran they match in any case. */
sr_phrases *sr_phrases_make(sr_arena *arena, sr_strings patterns, sr_dialect dialect);

/* Returns the first place of each pattern that the tokens hold. */
sr_mentions sr_phrases_find(sr_arena *arena, const sr_phrases *phrases, const sr_source_tokens *source);

/* Does the same for the words and phrases that a model file lists. The line is that of the list, from 1. */
sr_mentions sr_phrases_find_listed(sr_arena *arena, const sr_phrases *phrases, sr_strings listed);

#endif
