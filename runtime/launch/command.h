/* One command of the build, on its way to Score-P. */
#ifndef SR_LAUNCH_COMMAND_H
#define SR_LAUNCH_COMMAND_H

#include <sys/types.h>

#include "lang/domain/language.h"
#include "lang/support/diagnostics.h"
#include "runtime/stored/plan.h"

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const char *home;       /* The folder of the launcher. */
    const char *home_alias; /* The name that sr_alias_for_scorep has given that folder, or NULL. */
    sr_table plan;          /* It is empty if the file is absent or damaged. */
    sr_stored_step step;
    sr_language language; /* The language that is compiled. It means nothing in a link. */
    const char *source;   /* The word that names the file that is compiled. It is NULL in a link. */
    sr_strings front;     /* The project's own launchers, which stay in front of Score-P. */
    const char *compiler;
    sr_strings words; /* The words of the command that follow the compiler. */
} sr_launch;

/* The launcher's own status when it cannot run the command. */
enum { SR_LAUNCH_FAILED = 2 };

/* The status of a command that a signal has ended is this plus the signal's number. */
enum { SR_LAUNCH_SIGNALLED = 128 };

/* The words, with each response file replaced by what it holds. One that cannot be read stays. */
sr_strings sr_launch_expand(sr_arena *arena, sr_strings words);

/* Returns the words from index `first` on, as a part of the same list. */
sr_strings sr_launch_words_from(sr_strings words, size_t first);

/* Returns the top of the build tree, as CMake spells it if the plan says so. */
const char *sr_launch_build_directory(const sr_launch *launch);

/* Whether the words are too many for Score-P, which hands a whole command to the shell as one argument. */
bool sr_launch_is_too_long(sr_strings words);

/* The word after the last `option`, or NULL. */
const char *sr_launch_word_after(const sr_launch *launch, const char *option);

/* Returns the place in `words` that names the launch's source, or NULL. */
const char **sr_launch_find_source(sr_launch *launch);

/* Whether the command precompiles a header. */
bool sr_launch_precompiles_header(const sr_launch *launch);

/* Whether Score-P takes the compiler for nvcc, as it does any whose name starts so. */
bool sr_launch_runs_nvcc(const sr_launch *launch);

/* Whether Score-P preprocesses a source before OPARI2 reads it, if OPARI2 is at work. */
bool sr_launch_is_preprocessed_first(const sr_launch *launch);

/* Creates the lasting folder for files that only this command needs, and returns a path to it that is the
   same on every run. Reports and returns NULL on failure. */
const char *sr_launch_folder(const sr_launch *launch);

/* Replaces a file, without the wait for the disk that sr_file_write has. Reports and returns false on
 * failure. */
bool sr_launch_write(const sr_launch *launch, const char *path, const char *text);

/* Makes `link` a symbolic link to `file`. Reports and returns false on failure. */
bool sr_launch_link_to(const sr_launch *launch, const char *file, const char *link);

/* Score-P gives the compiler's name to a shell as it is. This moves a folder that the shell would misread
   from that name into PATH. Reports and returns false where that does not help. */
bool sr_launch_name_compiler(sr_launch *launch);

/* Returns the whole command: the front, Score-P and its arguments, the compiler, its words and the step's
 * flags. */
sr_strings sr_launch_through_scorep(const sr_launch *launch);

/* Starts `command` on our own standard streams. Reports and returns -1 on failure. */
pid_t sr_launch_start(const sr_launch *launch, sr_strings command);

/* Waits for a started command, and returns its status as a shell gives it. `child` may be -1. */
int sr_launch_wait(pid_t child);

/* Prints the launch's diagnostics, all of which are errors. */
void sr_launch_print_errors(const sr_launch *launch);

/* Replaces this process with `command`. Returns only after reporting a failure. */
int sr_launch_become(const sr_launch *launch, sr_strings command);

#endif
