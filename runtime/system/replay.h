/* Giving several runs of a command the same standard input.

   A file is wound back. What comes through a pipe is copied to a temporary file as the runs take it, and a
   later run gets that copy first. The pipe is never read to its end beforehand, since it may have none. A
   terminal is left alone. */
#ifndef SR_SYSTEM_REPLAY_H
#define SR_SYSTEM_REPLAY_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
    off_t start;  /* Where a file stood at first. It is negative for any other input. */
    FILE *copy;   /* What a pipe has given so far. It is NULL for any other input. */
    int original; /* During a run, the pipe's descriptor. */
    pid_t feeder; /* During a run, the process that passes on the copy and then the pipe. */
} sr_replay;

/* Those that return false have failed, and the reason is in errno. */

/* Notes standard input as it is now. */
bool sr_replay_open(sr_replay *replay);

/* Makes standard input give what it would have given then. */
bool sr_replay_begin_run(sr_replay *replay);

/* Ends what sr_replay_begin_run has begun. It fails if the run's input has been cut short. */
bool sr_replay_end_run(sr_replay *replay);

void sr_replay_close(sr_replay *replay);

#endif
