/* Telling whether a configure has come to other commands than the tree had, and saying why that may be. */
#ifndef SR_CMAKE_COMPARISON_H
#define SR_CMAKE_COMPARISON_H

#include "runtime/cmake/transaction/commands.h"
#include "runtime/cmake/transaction/snapshot.h"

typedef enum { SR_COMMANDS_AS_SAVED, SR_COMMANDS_AS_NOW } sr_commands_age;

/* Returns the commands of those build files that have changed since the snapshot. */
sr_build_commands sr_comparison_read(sr_arena *arena, const sr_tree *tree, const sr_snapshot *snapshot,
                                     sr_commands_age age);

/* Returns settings of the environment under which a configure sees another date and time than the last one
   did, in every field. It first waits for the next second, for a project that asks a program for that. */
sr_strings sr_comparison_other_time(sr_arena *arena);

/* Returns the message that names a `difference` in the commands, its likely cause and the ways out. */
const char *sr_comparison_explain(const sr_tree *tree, const char *difference, bool may_be_environment);

/* Returns the sentence that says how to get back the environment that the tree was configured in. */
const char *sr_comparison_ways_out(const sr_tree *tree);

#endif
