/* A session answers one question about one build. It goes through these stages, and a command stops after the
   last one that it needs:

       sr_session_locate        opens the build tree, if the input is one        input.c
       sr_session_list_layers   finds the rules files                            rule_layers.c
       sr_session_compile       compiles them                                    rule_layers.c
       sr_session_read          does all of the above, and reads the models      input.c
       sr_session_open          reads, and prepares the models for evaluation    session.c
       sr_session_plan          chooses an installation, and evaluates for it    choose_installation.c
       sr_session_answer        reduces the configurations to one answer         session.c

   Each function here that returns false or NULL has reported why in the session's diagnostics. */
#ifndef SR_SESSION_SESSION_H
#define SR_SESSION_SESSION_H

#include "lang/compile/compile.h"
#include "runtime/cmake/import/import.h"
#include "runtime/scorep/installation.h"
#include "runtime/session/request.h"

/* This is the kind of the layers that come from --rules, -e and the short forms. */
#define SR_COMMAND_LINE_LAYER "command line"

/* These are the kinds of the layer of scorep.rules, and of those that an applied plan adds at the top. */
#define SR_PROJECT_LAYER "project"
#define SR_OTHER_TREES_LAYER "other trees"

typedef SR_VECTOR(sr_evaluation *) sr_evaluations;

/* An option that stands for a rule, as sr_extra_rules has it, and the layer of that rule. */
typedef struct {
    const char *word;
    uint32_t layer;
} sr_short_form;

/* Start a session by setting the first group of fields, and end it with sr_session_close. The stages fill in
   the others. */
typedef struct sr_session {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const sr_request *request;
    /* If it is set, this is called with a description before each slow activity, and with NULL after it. */
    void (*progress)(const char *activity);
    /* If it is set, this is called with `observer` and each evaluation, also for an installation that is then
       passed over. */
    void (*observe)(void *observer, const struct sr_session *session, sr_evaluation *evaluation);
    void *observer;

    const char *temporary_folder; /* If it is set, the input lies in it, and it goes with the session. */
    sr_tree *tree;                /* It is NULL if the input is a model file. */
    sr_layers layers;
    SR_VECTOR(sr_short_form) short_forms;
    const sr_compilation *compilation;
    const sr_program *program;
    sr_project project;
    const sr_source *model_file;      /* It is NULL if the project comes from a build tree. */
    SR_VECTOR(sr_model_view *) views; /* There is one for each configuration that --config allows. */

    sr_installation *installation; /* It is the chosen one, or NULL if there is none. */
    sr_evaluations evaluations;    /* There is one for each view. */
    sr_arena evaluation_arena;     /* It holds the evaluations, and is emptied between installations. */
} sr_session;

/* Opens the build tree if `input` names one, without starting CMake. For a model file it only checks that the
   file exists. Once a tree is open, another call does nothing. */
bool sr_session_locate(sr_session *session, const char *input);

/* Fills `layers` with all rules files, which include the project's if a tree is open. The caller may add more
   before sr_session_compile. A file that cannot be read is reported, and makes that fail. */
void sr_session_list_layers(sr_session *session);

/* Compiles `layers` into `program`. Returns false if the rules or the short forms have errors. */
bool sr_session_compile(sr_session *session);

/* Returns what an import must find out for the compiled rules. */
sr_import_request sr_session_import_request(const sr_session *session);

/* Locates the input and compiles the rules. Then fills `project`, by importing the tree or by reading the
   model file. It leaves out each of those stages that the session has been through. */
bool sr_session_read(sr_session *session, const char *input);

/* Returns a copy of `project` with only the models that --config allows, and reports their warnings. If that
   leaves none, it reports an error. */
sr_project sr_session_select_models(sr_session *session, const char *input);

/* Returns the names of the project's configurations, with commas between them, for a message. */
const char *sr_session_list_configurations(const sr_session *session);

/* Reads the input, and makes a view of each model that --config allows. */
bool sr_session_open(sr_session *session, const char *input);

/* Chooses the installation for an open session, fills `evaluations`, and reports their messages. If no
   installation fits, that is reported as an error, but there are still evaluations to show. So this returns
   false only if --scorep is wrong. */
bool sr_session_plan(sr_session *session);

/* Returns the evaluation that stands for all configurations, or NULL if their results differ. */
sr_evaluation *sr_session_answer(sr_session *session);

/* Returns the version, prefix and module of the chosen installation. All are NULL if there is none. */
sr_scorep_values sr_session_scorep(const sr_session *session);

/* Closes the tree, removes the temporary folder and frees the evaluations. It may be called at any stage. */
void sr_session_close(sr_session *session);

#endif
