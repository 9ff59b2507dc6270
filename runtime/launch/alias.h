/* Other names for paths that Score-P's shell, nvcc or the build tool would misread. */
#ifndef SR_LAUNCH_ALIAS_H
#define SR_LAUNCH_ALIAS_H

#include "runtime/launch/command.h"

/* `name` with "_" for each character that is not plain. */
const char *sr_alias_plain_name(sr_arena *arena, const char *name);

/* A path for Score-P to `path`, which starts with the launcher's folder. If the name of that folder is not
   plain, the result leads through /proc and holds only while this process, or the program that it becomes,
   runs. Reports and returns NULL on failure. */
const char *sr_alias_for_scorep(sr_launch *launch, const char *path);

/* The path for a depfile. That is `path` itself, unless it is a passing one from sr_alias_for_scorep. */
const char *sr_alias_for_depfile(const sr_launch *launch, const char *path);

/* Adds the step's path arguments to its other ones, each with a plain path: a symbolic link stands for a file
   that has none. Reports and returns false if a value cannot be given to Score-P. */
bool sr_alias_pass_arguments(sr_launch *launch);

#endif
