/* The evidence that CMake wrote a file: its own trace of the commands that write files, with their times.

   People edit files and run jobs in a build folder while CMake is at work on it, so that a file has changed
   says nothing of who changed it. A change counts as CMake's only if a traced command names the file, and the
   file was last changed while that command ran. What a program writes that the project starts is therefore
   never CMake's, unless the command names it as its OUTPUT_FILE, or the program is `cmake -E` and copies. */
#ifndef SR_CMAKE_WRITES_H
#define SR_CMAKE_WRITES_H

#include <stdint.h>
#include <stdio.h>

#include "lang/support/map.h"

typedef enum {
    SR_WRITE_AT_ONCE,         /* The command writes the file, or copies a folder to that place. */
    SR_WRITE_WHEN_GENERATING, /* The file is written with the build files, as by file(GENERATE). */
    SR_WRITE_REMOVAL          /* The command removes the file or the folder. */
} sr_write_kind;

typedef struct {
    sr_write_kind kind;
    const char *path; /* Absolute, and without "." or "..". */
    /* When the command started and when the next traced one did, in nanoseconds by this machine's clock. */
    int64_t start, end;
    const char *original; /* What is copied to `path`, or NULL. Of a folder, only its files are written. */
} sr_write;

typedef SR_VECTOR(sr_write) sr_writes;

/* What the paths in a trace refer to. */
typedef struct {
    const char *source_directory, *binary_directory; /* The top ones. */
    sr_strings configurations;                       /* The values of $<CONFIG>. */
} sr_trace_context;

/* Whether CMake code calls a command that can write a file. Tracing is slow, so only such files are traced.
 */
bool sr_writes_are_possible(const char *code);

/* Adds the writes in a trace that CMake made with --trace-expand and --trace-format=json-v1. A line that is
   damaged or longer than 16 MiB is no evidence of anything. */
void sr_writes_read(sr_arena *arena, FILE *trace, sr_trace_context context, sr_writes *writes);

#endif
