/* Warnings about rules that compile, but are probably not what their author meant. docs/warnings.md has
   examples of each. */
#ifndef SR_COMPILE_LINT_H
#define SR_COMPILE_LINT_H

#include "lang/compile/compile.h"

/* The names that are known to exist, in any order. Without a project there are none. */
typedef struct {
    sr_strings variables, targets;
    sr_strings sources, folders;    /* These are the values of `source.path` and `target.dir`. */
    const char *source_directory;   /* They are relative to this. It is NULL where only a model is at hand. */
    sr_strings defined;             /* These are the variables that -D sets. */
    const sr_source *written_model; /* The model file, if it was written by hand. Otherwise it is NULL. */
} sr_project_names;

/* Adds the warnings to the diagnostics of the compilation's layers, in the order of their places. It passes
   over the shipped files unless they are marked as examined, and makes the costly checks of lint_logic.c only
   in files that are. */
void sr_lint(const sr_compilation *compilation, sr_project_names names);

#endif
