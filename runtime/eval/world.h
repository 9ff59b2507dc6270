/* A model as one program sees it, with the answers that do not depend on the installation remembered. */
#ifndef SR_EVAL_WORLD_H
#define SR_EVAL_WORLD_H

#include "lang/bytecode/program.h"
#include "runtime/model/reach.h"
#include "runtime/model/variables.h"

/* What the command line adds to a model. */
typedef struct {
    sr_map definitions; /* From -D: variables, "env.NAME" and built-in values. */
    sr_strings targets; /* From --target. None selects all. */
    bool ignores_environment;
    bool applying; /* The plan is for `apply`. */
} sr_settings;

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics; /* For doubts about the rules, each said once. */
    const sr_program *program;
    const sr_project *project;
    const sr_model *model;
    const sr_settings *settings;
    sr_graph graph;
    sr_reach_index index;
    sr_map local_variables;
    sr_indexes built;              /* The targets that the project builds, sorted by name. */
    const bool *matched;           /* By target: a --target names it. NULL without one. */
    const bool *selected;          /* By target: it is matched, or under one that is. */
    struct sr_query_memo *queries; /* By language and query. */
    sr_variable *variables;        /* By language and text. */
    sr_map doubts;
    bool *fired; /* By rule: it has been true for some step. */
} sr_world;

/* Reports and returns NULL if a --target matches nothing. */
sr_world *sr_world_create(const sr_program *program, const sr_project *project, const sr_model *model,
                          const sr_settings *settings, sr_diagnostics *diagnostics);

/* The names of the targets that the project builds, for suggestions. */
sr_strings sr_world_target_names(sr_arena *arena, const sr_world *world);

/* A query as a search of the link graph, for one language. */
const sr_search *sr_world_search(sr_world *world, uint32_t query, sr_language language);

/* Answers the query of the instruction at `address`. Warns if it only just misses something in the model.
   Sets `*varies` unless the answer is no for every target. */
bool sr_world_reaches(sr_world *world, uint32_t address, uint32_t target, const sr_step *step, bool *varies);

/* The variable that the instruction at `address` reads, with -D taken into account.
   Warns if an imported model did not look for it. */
const sr_variable *sr_world_variable(sr_world *world, uint32_t address, sr_language language);

/* `name` is "env.NAME". */
const char *sr_world_environment(const sr_world *world, const char *name);

/* Warns at the instruction, unless the same has been said before. */
void sr_world_doubt(sr_world *world, uint32_t address, const char *message);

#endif
