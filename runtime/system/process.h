/* Running another program and collecting what it prints. */
#ifndef SR_SYSTEM_PROCESS_H
#define SR_SYSTEM_PROCESS_H

#include "lang/support/text.h"

/* A program to run, and how to run it. */
typedef struct {
    /* The program comes first. If its name has no "/", it is looked up in PATH. */
    sr_strings arguments;
    /* These are changes to our own environment: "NAME=VALUE" sets a variable, and "NAME" unsets it. */
    sr_strings environment;
    /* After this many seconds the program is killed with its children. With 0 it may take any time. */
    unsigned timeout;
    /* So many bytes are kept of each stream that it prints to. With 0 it is 16 MiB. */
    size_t output_limit;
} sr_command;

/* How a program ended, and what it printed. */
typedef struct {
    const char *problem; /* It is NULL after status 0, and otherwise a phrase like "ended with status 3". */
    int status;          /* It is -1 if the program did not start, or did not end by itself. */
    /* These are standard output and standard error, up to the limit. They are never NULL. */
    const char *output;
    const char *errors;
} sr_outcome;

/* Runs the command with an empty standard input, and waits for it to end. */
sr_outcome sr_process_run(sr_arena *arena, const sr_command *command);

/* Returns the executable file that `name` stands for, or NULL. A name without "/" is looked up in PATH. */
const char *sr_process_find(sr_arena *arena, const char *name);

/* Does what sr_process_find does, with `search_path` in place of PATH. It may be NULL. */
const char *sr_process_find_in(sr_arena *arena, const char *name, const char *search_path);

/* Returns the value that an environment variable will have for the command, or NULL if it will be unset. */
const char *sr_process_variable(const sr_command *command, const char *name);

/* Returns our environment with the command's changes, as an array that ends in NULL. */
char *const *sr_process_environment(sr_arena *arena, const sr_command *command);

#endif
