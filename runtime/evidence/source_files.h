/* The sources of a build tree and the project's headers that they include. Private to runtime/evidence. */
#ifndef SR_EVIDENCE_SOURCE_FILES_H
#define SR_EVIDENCE_SOURCE_FILES_H

#include "runtime/evidence/phrases.h"
#include "runtime/evidence/request.h"

typedef struct sr_source_files sr_source_files;

/* A pattern's first place among several files. */
typedef struct {
    const char *path; /* It is NULL for what a model file lists. */
    sr_mention mention;
} sr_placed_mention;

/* What some sources and their headers hold. */
typedef struct {
    SR_VECTOR(sr_placed_mention) mentions; /* There is at most one for each pattern of the request. */
    const char *gap;                       /* Why there may be more, or NULL. */
} sr_source_findings;

/* The request must be for a tree. It keeps the pointer. */
sr_source_files *sr_source_files_create(sr_arena *arena, const sr_evidence_request *request);

/* Searches the sources of one of the target's compile steps. */
sr_source_findings sr_source_files_search(sr_source_files *files, const sr_target *target,
                                          const sr_step *step);

/* Returns the files that the searches so far have read, and the sources that they have missed. */
sr_strings sr_source_files_list(const sr_source_files *files);

#endif
