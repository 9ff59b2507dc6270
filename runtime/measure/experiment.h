/* Score-P's experiment directories, in which a run leaves its results. */
#ifndef SR_MEASURE_EXPERIMENT_H
#define SR_MEASURE_EXPERIMENT_H

#include "lang/support/map.h"

/* The variable that names the directory. */
#define SR_EXPERIMENT_VARIABLE "SCOREP_EXPERIMENT_DIRECTORY"

/* The setting that makes a run write a trace beside its profile. */
#define SR_EXPERIMENT_TRACING "SCOREP_ENABLE_TRACING=true"

/* What a run has left. */
typedef struct {
    sr_strings profiles, traces; /* The paths of their files. */
    size_t unfinished;           /* The number of directories that it has made, and that have neither. */
} sr_results;

/* A directory as it was before a run. Old results are told from new ones by this and not by their time, since
   a file server's clock may differ from ours. */
typedef struct {
    const char *directory;
    sr_map earlier_files;
} sr_experiment;

/* Returns an absolute path in the folder `parent` that nothing has yet. Reports nothing, and returns NULL, if
   that folder is gone. */
const char *sr_experiment_new_name(sr_arena *arena, const char *parent);

/* Returns whether this is a folder that holds something, and that Score-P has not made. */
bool sr_experiment_is_other_folder(sr_arena *arena, const char *path);

/* Returns the path as a message shows it: from the current folder if it lies below that, and quoted for a
   shell. */
const char *sr_experiment_show(sr_arena *arena, const char *path);

/* Notes what the directory holds before the run. */
sr_experiment sr_experiment_begin(sr_arena *arena, const char *directory);

/* Returns what is new since then. A command may start many programs, so this also looks at the directories
   that Score-P has renamed to make room, and at those of single tests inside. */
sr_results sr_experiment_end(sr_arena *arena, const sr_experiment *experiment);

/* Returns the profiles that a user means by a path: the file itself, or those in or just below a folder. */
sr_strings sr_experiment_profiles(sr_arena *arena, const char *path);

#endif
