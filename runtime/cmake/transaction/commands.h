/* The commands in a tree's build files, and how those of two configures differ. */
#ifndef SR_CMAKE_COMMANDS_H
#define SR_CMAKE_COMMANDS_H

#include "lang/support/map.h"

/* A map from the name of a command to its text. Ninja's commands are named by what they make or by their
   rule, and Make's by the file that holds them. The text has all the words of the command, but need not be
   runnable. */
typedef struct {
    sr_map texts;
} sr_build_commands;

/* Whether a file of the generator's holds commands, going by its path. */
bool sr_build_commands_are_in(const char *path);

/* Adds the commands of one such file, whose path is relative to the build tree. This rewrites `text`, and
   keeps pointers into it. */
void sr_build_commands_add(sr_arena *arena, sr_build_commands *commands, const char *path, char *text);

/* Returns a phrase that names the first difference between `before` and `after`, or NULL if there is none.

   `again` may be NULL. Otherwise it holds the commands of one more configure, and whatever differs between
   `after` and `again` is taken to change at every configure and does not count. With -DDATE=1 -DWIDE before,
   -DDATE=2 after and -DDATE=3 again, the one difference is that -DWIDE has gone. */
const char *sr_build_commands_difference(sr_arena *arena, const sr_build_commands *before,
                                         const sr_build_commands *after, const sr_build_commands *again);

#endif
