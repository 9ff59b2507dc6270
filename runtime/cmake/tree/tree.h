/* A configured CMake build tree. */
#ifndef SR_CMAKE_TREE_H
#define SR_CMAKE_TREE_H

#include "lang/support/diagnostics.h"
#include "lang/support/map.h"

/* The script through which CMake reaches an applied plan, relative to the build directory. */
#define SR_APPLY_ENTRY_SCRIPT "CMakeFiles/scorep-rules-apply.cmake"

/* The script that ctest reads before the tests of an applied tree. */
#define SR_APPLY_TEST_SCRIPT "CMakeFiles/scorep-rules-ctest.cmake"

/* What a trial reconfigure has found out. It finds no changes in a project that has been edited. */
typedef struct {
    /* A message that names the first lasting difference in the build's commands and the ways out, or NULL. */
    const char *other_commands;
    /* That difference alone if the environment cannot be its cause, so that any configure brings it, or NULL.
     */
    const char *certain_difference;
    sr_map rewritten; /* The set of files to which the project's CMake code gave other contents. */
} sr_trial_findings;

typedef struct sr_tree {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    const char *shown_path; /* As the user wrote it, for messages. */
    const char *build_directory;
    const char *source_directory;
    sr_map cache;              /* From name to value. */
    sr_map cache_types;        /* From name to "PATH", "INTERNAL" and so on. */
    bool cache_is_whole;       /* The file ended as CMake ends it, and was not cut short. */
    const char *preset;        /* The configure preset in whose environment CMake is to run, or NULL. */
    bool preset_is_remembered; /* The user did not name it this time, so it may have ceased to exist. */
    sr_strings environment;    /* Other changes to CMake's environment, as a command has them. */
    sr_trial_findings last_trial;
    /* A build or CMake itself is at work in the tree, so an import must make do with the model that the last
       configure has left, even if the project has been edited since. */
    bool forbids_cmake;
    /* If set, it is called with a short text before CMake starts, and with NULL once CMake has ended. */
    void (*progress)(const char *activity);
    const char *project;         /* The name in the top project() call. */
    const char *state_directory; /* BUILD/.scorep-rules. The importer never touches the "apply" in it. */
    int lock;                    /* A descriptor while the tree is locked, else -1. */
} sr_tree;

/* Reads the cache, and changes nothing. Reports and returns NULL if `path` is no usable build tree. */
sr_tree *sr_tree_open(sr_arena *arena, const char *path, sr_diagnostics *diagnostics);

/* The tree's own CMake, or NULL after reporting that it is gone or would hang on this tree. */
const char *sr_tree_cmake(sr_tree *tree);

/* The path as the user wrote it, quoted for a command that a message suggests. */
const char *sr_tree_quoted_path(const sr_tree *tree);

/* Releases whatever the tree holds outside its arena, such as its lock. `tree` may be NULL. */
void sr_tree_close(sr_tree *tree);

/* Configures the project in `source` into the new folder `build`, with -D and -G `options` for CMake. The
   environment's choice of compilers, flags and build type is left out, so that all machines answer alike. */
bool sr_tree_create(const char *source, const char *build, sr_strings options, sr_diagnostics *diagnostics);

#endif
