/* The File API's code model: the real command lines of the targets that the project builds. */
#ifndef SR_CMAKE_CODEMODEL_H
#define SR_CMAKE_CODEMODEL_H

#include "runtime/cmake/tree/tree.h"
#include "runtime/model/model.h"

typedef enum {
    SR_WORD_GIVEN,    /* By the toolchain, the directory, the target or a source. */
    SR_WORD_BY_LINK,  /* An option that came with something that the target links. */
    SR_WORD_LINK_ITEM /* In the link's list of libraries, whoever put it there. */
} sr_word_origin;

typedef struct {
    const char *text;
    sr_word_origin origin;
} sr_command_word;

typedef struct {
    sr_language language;
    SR_VECTOR(sr_command_word) words; /* Without library folders and run paths. */
} sr_command_line;

typedef struct {
    sr_target_type type;
    SR_VECTOR(sr_command_line) compiles; /* In the order of their languages. */
    sr_command_line link;
    const char *link_language; /* As CMake spells it, or "" if nothing is linked. */
    sr_strings objects;        /* The object files among its sources. */
    sr_map prerequisites; /* The set of targets built before it. Filled only if its link options have a -l. */
} sr_built_target;

typedef struct {
    const char *name;
    const char *folder; /* The top build directory, with a final "/". */
    size_t directory_count;
    sr_map targets;   /* From name to sr_built_target. */
    sr_map objects;   /* From an object library's object file to that library's name. */
    sr_map libraries; /* From the plain name of a library that the project builds to its target. */
} sr_configuration;

typedef SR_VECTOR(sr_configuration) sr_codemodel;

/* Those of the globs that could match a definition or an include folder. */
sr_strings sr_codemodel_preprocessor_globs(sr_arena *arena, sr_strings globs);

/* Reads the reply into `arena`. Definitions and include folders are many, so only those that match one of
   `flag_globs` are kept. Reports and returns false on failure. */
bool sr_codemodel_read(sr_arena *arena, const sr_tree *tree, sr_strings flag_globs, sr_codemodel *codemodel);

#endif
