/* The terms that all of runtime/evidence shares with its callers. */
#ifndef SR_EVIDENCE_REQUEST_H
#define SR_EVIDENCE_REQUEST_H

#include "lang/domain/evidence_tables.h"
#include "runtime/model/model.h"

/* All that will be asked. A file is read once, and only what matches one of these globs is kept of it. */
typedef struct {
    sr_strings calls, defines, mentions; /* Each list is sorted. */
    sr_evidence_tables tables;
    const sr_tree_files *tree; /* If it is NULL, the evidence is what the model's targets list. */
    /* During a build, this says by target whether its objects are finished. Those of the others may be
       half written, and so count as they were last read. At any other time it is NULL. */
    const bool *is_finished;
} sr_evidence_request;

typedef enum { SR_NOT_FOUND, SR_FOUND, SR_NOT_KNOWN } sr_finding;

/* The reason for a finding. */
typedef struct {
    const char *text; /* It says where the name was found, or why that is not known. */
    size_t glob;      /* The index of the glob that matched. */
} sr_witness;

#endif
