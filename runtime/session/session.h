/* One question put to the rules, from the files that hold them to the chosen installation and its plan. */
#ifndef SR_SESSION_SESSION_H
#define SR_SESSION_SESSION_H

#include "lang/compile/compile.h"
#include "runtime/cmake/tree/tree.h"
#include "runtime/plan/evaluate.h"
#include "runtime/scorep/installation.h"

#define SR_COMMAND_LINE_LAYER "command line"

/* A layer from the command line: --rules or -e. */
typedef struct {
    bool is_text;
    const char *argument;
    const char
        *directory; /* What a relative path and the text's `rules.dir` refer to. NULL for the current one. */
} sr_extra_rules;

typedef struct {
    SR_VECTOR(sr_extra_rules) rules;
    bool no_std;
    bool isolated; /* Ignore the site's and the user's rules. */
    sr_plan_request plan;
    const char *config;
    const char *preset; /* From --preset. */
    sr_strings scorep;  /* From --scorep. */
} sr_request;

typedef SR_VECTOR(sr_evaluation *) sr_evaluations;

/* Start one with `arena`, `diagnostics` and `request`, and end it with sr_session_close. */
typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const sr_request *request;
    void (*progress)(const char *activity); /* As in sr_tree. */
    sr_tree *tree;                          /* NULL for a model file. */
    sr_layers layers;
    const sr_compilation *compilation;
    const sr_program *program;
    sr_project project;
    SR_VECTOR(sr_model_view *) views; /* One for each configuration, or for the one of --config. */
    sr_evaluations evaluations;       /* One for each view. */
    bool *fired_rules; /* By rule: it fired for any installation that was tried. sr_session_open makes it. */
    sr_installation *installation; /* The chosen one, or NULL. */
    sr_arena evaluated;            /* Holds the evaluations. */
} sr_session;

/* Each of these reports and returns false if its input is unusable. */

/* rules.c: lists all layers, with the project's if `tree` is set.
   More may be added before sr_session_compile. */
void sr_session_gather(sr_session *session);
bool sr_session_compile(sr_session *session);

/* Opens `input` if it is a folder. That starts no CMake. A second call does nothing. */
bool sr_session_locate(sr_session *session, const char *input);

/* Locates the input, compiles the rules, and imports the tree or reads the model file. */
bool sr_session_read(sr_session *session, const char *input);

/* The project that was read, with only the models that --config allows, whose warnings it repeats.
   Reports it if there is none. */
sr_project sr_session_choose(sr_session *session, const char *input);

/* Reads, chooses, and makes the views. */
bool sr_session_open(sr_session *session, const char *input);

/* fit.c: chooses the first installation that fits, and keeps its evaluations and their messages.
   With none to choose from, or none that fits, the evaluations are the documented answer.
   That none fits is reported as an error, but is no reason to return false. */
bool sr_session_plan(sr_session *session);

/* The one evaluation that stands for all. Reports and returns NULL if the configurations differ. */
sr_evaluation *sr_session_answer(sr_session *session);

sr_scorep_values sr_session_scorep(const sr_session *session);

void sr_session_close(sr_session *session);

#endif
