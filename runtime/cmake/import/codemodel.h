/* The File API's code model: the targets that the project builds, with their files and real command lines. */
#ifndef SR_CMAKE_CODEMODEL_H
#define SR_CMAKE_CODEMODEL_H

#include "runtime/cmake/import/command_line.h"
#include "runtime/cmake/tree/tree.h"

typedef struct {
    sr_target_type type;
    /* One line for each of CMake's compile groups, in the order of their languages. Those of languages that
       rules do not know, such as assembler, are left out. */
    SR_VECTOR(sr_command_line) compiles;
    sr_command_line link;
    const char *link_language; /* It is spelled as by CMake, and is "" if nothing is linked. */
    sr_strings artifacts;      /* The files that building it makes, as in sr_target. */
    sr_target_files files;
    sr_strings objects;   /* Its generated sources that are not compiled, as keys of `objects` below. */
    sr_map prerequisites; /* The set of targets built before it. It is empty unless its link has a -l. */
} sr_built_target;

typedef struct {
    const char *name;
    const char *folder; /* The top build directory, with a final "/". */
    size_t directory_count;
    sr_map targets; /* Maps a name to its sr_built_target. */
    sr_map tools;   /* The set of the names that build_tools.h finds. */
    sr_map objects; /* Maps each object file of an object library to the name of that library. */
    sr_map
        libraries; /* Maps the plain name of a library that the project builds to the name of its target. */
} sr_configuration;

typedef SR_VECTOR(sr_configuration) sr_codemodel;

/* Reads the File API's reply into `arena`. Definitions and include folders are many, so only those that match
   one of `flag_globs` are kept. Reports and returns false on failure. */
bool sr_codemodel_read(sr_arena *arena, const sr_tree *tree, sr_strings flag_globs, sr_codemodel *codemodel);

#endif
