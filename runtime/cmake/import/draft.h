/* The model of one configuration while it is being worked out. make_model.c runs the passes that fill it. */
#ifndef SR_CMAKE_DRAFT_H
#define SR_CMAKE_DRAFT_H

#include "lang/support/digraph.h"
#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/recording/recording.h"

/* One target, with what each of the two sources of facts says about it. */
typedef struct {
    sr_target target; /* The result so far. Its links are indexes of nodes, and may repeat. */
    const sr_recorded_target *recorded;
    const sr_built_target *built; /* It is NULL unless the project builds the target. */
    bool reached;       /* It is built, or a reached node links it. The model gets no other nodes. */
    sr_indexes users;   /* The nodes that have it among their `own` links. */
    sr_indexes passers; /* The nodes that pass it on, by having it in their `interface`. */
} sr_draft_node;

typedef struct {
    sr_arena *arena;
    const sr_recording *recording;
    const sr_configuration *configuration;
    sr_draft_node *nodes; /* There is one for each of the recording's targets, with the same index. */
    sr_indexes reached;   /* The reached nodes, in the order in which they were reached. */
    sr_map warnings;      /* The set of messages about links that could not be worked out. */
} sr_draft;

uint32_t sr_draft_index(const sr_draft *draft, const sr_draft_node *node);

/* Marks the node as reached, and adds it to the end of the draft's `reached` unless it is there. */
void sr_draft_reach(sr_draft *draft, sr_draft_node *node);

/* Makes `from` link `target`, which is thereby reached. `links` must be the `own` links or the `interface` of
   `from`. A link from a target to itself is ignored. */
void sr_draft_add_edge(sr_draft *draft, sr_draft_node *from, sr_links *links,
                       const sr_recorded_target *target);

#endif
