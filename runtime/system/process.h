/* Running another program and collecting what it prints. */
#ifndef SR_SYSTEM_PROCESS_H
#define SR_SYSTEM_PROCESS_H

#include "lang/support/text.h"

typedef struct {
    sr_strings arguments;   /* The program first. A name without "/" is looked up in PATH. */
    sr_strings environment; /* Changes to ours: "NAME=VALUE" sets, and "NAME" unsets. */
    unsigned timeout; /* In seconds, or 0 for none. A program that overruns is killed with its children. */
} sr_command;

typedef struct {
    const char *problem; /* NULL after status 0. Otherwise a phrase such as "ended with status 3". */
    int status;          /* -1 if it did not start, or did not end by itself. */
    const char *output;  /* Standard output and standard error. Never NULL; only the first 16 MiB are kept. */
    const char *errors;
} sr_outcome;

/* Runs the command with an empty standard input, and waits for it. */
sr_outcome sr_process_run(sr_arena *arena, const sr_command *command);

/* The executable file that `name` stands for, looked up in PATH if it has no "/", or NULL. */
const char *sr_process_find(sr_arena *arena, const char *name);

/* The same with another PATH, which may be NULL. */
const char *sr_process_find_in(sr_arena *arena, const char *name, const char *search_path);

/* The value that an environment variable will have for the command, or NULL. */
const char *sr_process_variable(const sr_command *command, const char *name);

#endif
