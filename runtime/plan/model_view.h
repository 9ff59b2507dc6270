/* One configuration of a model, prepared for the questions of one program.

   It holds the link graph and the selection of --target, and it remembers the answers about links and
   variables. None of that depends on the installation, so the evaluations for all installations share it. */
#ifndef SR_PLAN_MODEL_VIEW_H
#define SR_PLAN_MODEL_VIEW_H

#include "lang/bytecode/program.h"
#include "lang/domain/warning.h"
#include "runtime/evidence/evidence.h"
#include "runtime/query/variables.h"

/* What the command line adds to a model. */
typedef struct {
    sr_map definitions;       /* The values of -D, for variables, "env.NAME" and built-in values. */
    sr_strings targets;       /* The globs of --target. If there are none, all targets are selected. */
    bool ignores_environment; /* Rules see only those environment variables that -D gives. */
    bool applying;            /* The plan is for `apply`. */
    /* This source, if it is not NULL, gets a step to itself, so that `explain` can speak of it alone. */
    const char *explained_source;
    /* These are the names of the outside libraries that hold instrumented code, which only Score-P can link.
     */
    sr_strings instrumented_libraries;
    /* During a build, these name the link that is about to run. Only what lies under it is surely finished.
       The configuration is "" unless the tree has several. At any other time both are NULL. */
    const char *linked_target, *linked_configuration;
} sr_plan_request;

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics; /* It gets the warnings that a rule may not mean what it says. */
    const sr_program *program;
    const sr_project *project;
    const sr_model *model; /* The project's configuration that this is a view of. */
    const sr_plan_request *request;
    sr_link_graph graph;
    sr_reach_index reach_index;
    sr_evidence *evidence;
    sr_indexes built;     /* The targets that the project builds, sorted by name. */
    const bool *matched;  /* By target: a --target names it. This is NULL if there is no --target. */
    const bool *selected; /* By target: it is matched or under one that is, or there is no --target. */
    /* By target: the fact for which it counts as linking the modules, or NULL. Only a view that modules.c has
       made has this. */
    const char *const *loader_facts;

    /* The rest is private to model_view.c. */
    bool had_shipped_rules;               /* The model was imported with the shipped rules of some release. */
    const bool *is_finished;              /* As in sr_evidence_request. */
    sr_map local_variables;               /* The names of which some directory has its own value. */
    struct sr_cached_query *queries;      /* By language, and then by the program's query. */
    struct sr_cached_variable *variables; /* By language, and then by the program's text that is the name. */
    sr_map *warnings;                     /* The texts of the warnings that have been given. */
} sr_model_view;

/* Makes a view in the arena of `diagnostics`, and keeps all the pointers.
   Reports and returns NULL if a --target matches nothing. */
sr_model_view *sr_model_view_create(const sr_program *program, const sr_project *project,
                                    const sr_model *model, const sr_plan_request *request,
                                    sr_diagnostics *diagnostics);

/* Makes a view like `original` for a model that differs from its own only in links. The two together give
   each warning once. */
sr_model_view *sr_model_view_derive(const sr_model_view *original, const sr_model *model);

/* Returns the sorted names of the targets that the project builds, for suggestions. */
sr_strings sr_model_view_target_names(sr_arena *arena, const sr_model_view *view);

/* Returns the program's query of that index as a search of the link graph, for one language. */
const sr_search *sr_model_view_search(sr_model_view *view, uint32_t query, sr_language language);

/* Returns the query's answer for each target, or NULL if it is false for all. In that case it warns at
   `place` if the model has something very like what is asked for, or did not record it. */
const bool *sr_model_view_answers(sr_model_view *view, uint32_t query, sr_language language,
                                  const sr_span *place);

/* Returns the program's query of that index, which must be one for evidence, for one language. */
sr_evidence_question *sr_model_view_question(sr_model_view *view, uint32_t query, sr_language language);

/* Returns the variable whose name is the program's text of index `name`, with -D taken into account.
   Warns at `place` if an imported model did not record it. */
const sr_variable *sr_model_view_variable(sr_model_view *view, uint32_t name, sr_language language,
                                          const sr_span *place);

/* Returns the environment variable that "env.NAME" names, with -D taken into account, or NULL. */
const char *sr_plan_request_environment(const sr_plan_request *request, const char *name);

/* Returns what `source.path` is at a compile step of the target: the first of its sources, or NULL if the
   model lists none. Warns at `place`, unless that is NULL, if the rules cannot see the project's own files.
 */
const char *sr_model_view_source(sr_model_view *view, uint32_t target, const sr_step *step,
                                 const sr_span *place);

/* Warns at a place in the rules, unless this view has given the same warning before. */
void sr_model_view_warn_once(sr_model_view *view, sr_warning warning, const sr_span *place,
                             const char *format, ...) SR_PRINTF(4, 5);

#endif
