/* What the code itself shows: the symbols of built files, and the words of sources.

   Nothing is read before a question needs it, and what has been read is kept in the build tree for as long
   as the file stays the same. For a model file, the names that its targets list take the place of files. */
#ifndef SR_EVIDENCE_EVIDENCE_H
#define SR_EVIDENCE_EVIDENCE_H

#include "lang/support/diagnostics.h"
#include "runtime/evidence/request.h"
#include "runtime/query/reach.h"

typedef struct sr_evidence sr_evidence;

/* One `calls`, `defines` or `mentions` test, with what has been worked out for it so far. */
typedef struct sr_evidence_question sr_evidence_question;

/* Makes the evidence of the graph's model in the arena of `diagnostics`, and keeps the pointers. An object
   file that cannot be read draws a warning there. */
sr_evidence *sr_evidence_create(const sr_link_graph *graph, sr_evidence_request request,
                                sr_diagnostics *diagnostics);

/* Prepares a search, whose globs must be among those of the request. It keeps the pointer. */
sr_evidence_question *sr_evidence_pose(sr_evidence *evidence, const sr_search *search);

/* Answers for a target. `mentions` searches the sources of `step`, or all of them if that is NULL. */
sr_finding sr_evidence_answer(sr_evidence_question *question, uint32_t target, const sr_step *step);

/* Returns false if all of the project's targets are known to get the same answer. */
bool sr_evidence_varies(const sr_evidence_question *question);

/* Returns the reason for an answer that is SR_FOUND or SR_NOT_KNOWN. */
sr_witness sr_evidence_find_witness(sr_arena *arena, sr_evidence_question *question, uint32_t target,
                                    const sr_step *step);

/* Whether no `calls` is unknown for the target: it and all that it links are built and can be read. */
bool sr_evidence_is_complete(sr_evidence *evidence, uint32_t target);

/* Returns the sources and headers that the answers so far depend on. A source may not exist yet. */
sr_strings sr_evidence_list_sources(const sr_evidence *evidence);

#endif
