/* Which built code lies at each vertex of the link graph, and where some is missing. Private to
   runtime/evidence.

   Of the project's own targets only the objects are read, and never a linked file. That holds what Score-P
   and the linker have added, and no longer shows the calls that it has resolved itself. */
#ifndef SR_EVIDENCE_INVENTORY_H
#define SR_EVIDENCE_INVENTORY_H

#include "lang/support/diagnostics.h"
#include "runtime/evidence/binaries.h"
#include "runtime/query/link_graph.h"

/* A file, as a link that reaches it sees it. */
typedef struct {
    sr_binary *binary;
    /* The plain name of the archive that holds it, from which a link takes only what it needs. It is NULL for
       code that is always there. */
    const char *archive;
} sr_link_input;

typedef struct {
    /* At a built vertex, the target's own objects come first, and `own_count` says how many they are. */
    SR_VECTOR(sr_link_input) inputs;
    size_t own_count;
    bool is_unbuilt; /* The target's own objects are not all there, and then none is listed. */
    const char *gap; /* Why the vertex has, or may have, more code than its inputs. Otherwise it is NULL. */
} sr_vertex_code;

typedef struct {
    sr_arena *arena;
    const sr_link_graph *graph;
    const sr_evidence_request *request;
    sr_binaries binaries;
    sr_vertex_code *vertices;
    const bool *has_gap;             /* By target: it reaches a vertex with a gap. */
    sr_code_unit all_symbols;        /* Its `calls` and `defines` have those of all inputs, each once. */
    struct sr_member_index *members; /* This is for members.c. */
} sr_inventory;

/* Finds and reads all that is built, and the outside libraries of that. */
sr_inventory *sr_inventory_take(const sr_link_graph *graph, const sr_evidence_request *request,
                                sr_diagnostics *diagnostics);

#endif
