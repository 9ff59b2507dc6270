/* What the hook has seen of how the project compiles and links, in the last configure. */
#ifndef SR_CMAKE_APPLY_BUILD_RULES_H
#define SR_CMAKE_APPLY_BUILD_RULES_H

#include "runtime/cmake/tree/tree.h"

/* A rule of the project's own in which the launcher can find no compiler. */
typedef struct {
    const char *variable; /* It is a name such as CMAKE_C_LINK_EXECUTABLE. */
    sr_strings targets;   /* These are all targets of its directory, sorted. Not all may use it. */
} sr_foreign_rule;

/* An ExternalProject that CMake configures. */
typedef struct {
    const char *name;
    const char *build_directory;
    const char
        *stamp_directory;   /* A file in it, or in a folder for a configuration, marks each finished step. */
    sr_strings environment; /* The changes that its configure step makes, as a command has them. */
} sr_external_project;

typedef struct {
    bool is_whole;
    const char *build_directory; /* It is that of the tree which was configured. */
    /* Ninja runs the build's first step only after it has decided what to build. hook.cmake says when. */
    bool is_checked_late;
    bool lacks_code_model; /* The hook has asked for it too late, and only the next configure will answer. */
    sr_strings compilers;
    sr_strings launchers;       /* The project's own, each as a command or a CMake list. Ours comes first. */
    sr_strings outer_launchers; /* Those that are several commands of the shell, which ours comes after. */
    SR_VECTOR(sr_foreign_rule) foreign_rules;
    sr_map foreign_objects; /* It maps each target that has object files among its sources to one of those. */
    SR_VECTOR(sr_external_project) external_projects;
    sr_strings foreign_projects; /* The names of the external projects that are built without CMake. */
    sr_strings left_alone;       /* The steps without the launcher, as "COMPILE:app" or "LINK:app", sorted. */
} sr_build_rules;

/* Reads the hook's text. Returns false if it is not whole. */
bool sr_build_rules_parse(sr_arena *arena, const char *text, sr_build_rules *rules);

/* Reads them from a file of at most 256 MiB in the tree. Returns false, and leaves `rules` empty, if they are
   absent or damaged, or have been copied from another tree. */
bool sr_build_rules_read(const sr_tree *tree, sr_build_rules *rules);

/* Reports what becomes of the project's launchers. Returns false if one of them rules out Score-P. */
bool sr_build_rules_check_launchers(const sr_build_rules *rules, sr_diagnostics *diagnostics);

#endif
