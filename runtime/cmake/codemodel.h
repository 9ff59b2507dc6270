/* The File API's code model: the real command lines of the targets that the project builds. */
#ifndef SR_CMAKE_CODEMODEL_H
#define SR_CMAKE_CODEMODEL_H

#include "runtime/cmake/tree.h"
#include "runtime/model/model.h"

typedef enum {
    SR_WORD_GIVEN,    /* By the toolchain, the directory, the target or a source. */
    SR_WORD_BY_LINK,  /* An option that came with something that the target links. */
    SR_WORD_LINK_ITEM /* In the link's list of libraries, whoever put it there. */
} sr_word_origin;

typedef struct {
    const char *text;
    sr_word_origin origin;
} sr_word;

typedef struct {
    sr_language language;
    SR_VECTOR(sr_word) words; /* Without definitions, include and library folders, and run paths. */
} sr_command_line;

typedef struct {
    sr_target_type type;
    SR_VECTOR(sr_command_line) compiles; /* In the order of their languages. */
    sr_command_line link;
    const char *link_language; /* As CMake spells it, or "" if nothing is linked. */
    sr_strings objects;        /* The object files among its sources. */
} sr_built_target;

typedef struct {
    const char *name;
    size_t directory_count;
    sr_map targets;   /* From name to sr_built_target. */
    sr_map objects;   /* From an object library's object file to that library's name. */
    sr_map libraries; /* The set of the plain names of the libraries that the project builds. */
} sr_configuration;

typedef SR_VECTOR(sr_configuration) sr_codemodel;

/* Reads the reply into `arena`. Reports and returns false on failure. */
bool sr_codemodel_read(sr_arena *arena, const sr_tree *tree, sr_codemodel *codemodel);

#endif
