/* Running a command in the user's stead, so that it hardly notices that we stand in between.

   It shares our standard input and output. Its standard error comes through a pipe, so that we can look for
   texts in it, and is passed on unchanged as it comes. Where both outputs go to one file, both come through
   that pipe, which keeps them in order. */
#ifndef SR_SYSTEM_FOREGROUND_H
#define SR_SYSTEM_FOREGROUND_H

#include "runtime/system/process.h"

/* How a command ended. */
typedef struct {
    /* It is what a shell would give: 128 plus the number of a fatal signal, 127 for a program that does not
       exist, and 126 for one that cannot be started for another reason. */
    int status;
    int start_error;    /* The errno value that kept it from starting, or 0. */
    int signal;         /* The signal that ended it, or 0. */
    bool interrupted;   /* Somebody told us to stop while it ran. It may have ended with any status. */
    sr_strings seen;    /* Those of the watched texts that it wrote. */
    double cpu_seconds; /* What it has used on this machine, with the children that it has waited for. */
} sr_ending;

/* Runs the command and waits for it to end, without regard to its timeout. Signals that a program sends to us
   meanwhile are sent on to it. Those of the terminal reach it anyway. No watched text may be empty. */
sr_ending sr_foreground_run(sr_arena *arena, const sr_command *command, sr_strings watched);

#endif
