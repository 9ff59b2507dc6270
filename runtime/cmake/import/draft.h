/* The link draft of one configuration, while it is being worked out. */
#ifndef SR_CMAKE_DRAFT_H
#define SR_CMAKE_DRAFT_H

#include "lang/support/digraph.h"
#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/recording/recording.h"

typedef struct {
    sr_target target; /* Its links index the nodes, and may repeat. */
    const sr_recorded_target *recorded;
    const sr_built_target *built; /* NULL unless the project builds it. */
    bool reached;                 /* It is built, or something that is reached links it. */
    sr_indexes users;             /* The nodes that have it in `own`. */
    sr_indexes passers;           /* The nodes that have it in `interface`. */
} sr_draft_node;

typedef struct {
    sr_arena *arena;
    const sr_recording *recording;
    const sr_configuration *configuration;
    sr_draft_node *nodes; /* One for each of the recording's targets. */
    sr_indexes reached;   /* In the order in which they were reached. */
    sr_map warnings;      /* A set. */
} sr_draft;

/* Fills in the links of every node that a built target reaches (links.c). */
void sr_draft_link(sr_draft *draft);

/* Adds `target` to `links`, which are the node's own or its interface (links.c). */
void sr_draft_add_edge(sr_draft *draft, sr_draft_node *from, sr_links *links,
                       const sr_recorded_target *target);

/* Turns the files of the project's own libraries, wherever they are linked, into edges (by_file.c). */
void sr_draft_link_files(sr_draft *draft);

/* Adds the words of a node's interface options to its interface (options.c). */
void sr_draft_add_options(const sr_draft *draft, sr_draft_node *node);

/* Sorts the words of a link item or of link options into `links`' libraries and flags (options.c). */
void sr_draft_add_link_words(const sr_draft *draft, sr_strings words, sr_links *links);

/* Whether a word of a link command names a library (options.c). */
bool sr_draft_is_library(sr_arena *arena, const char *word);

/* The libraries inside a word such as "-Wl,--no-as-needed,-lmpi" (options.c). */
sr_strings sr_draft_wrapped_libraries(sr_arena *arena, const char *word);

/* Gives each built target its steps, and the libraries that no link accounts for (steps.c). */
void sr_draft_add_steps(sr_draft *draft);

#endif
