/* What the text of a project's CMake files shows about what a configure can do. */
#ifndef SR_CMAKE_PROJECT_CODE_H
#define SR_CMAKE_PROJECT_CODE_H

#include "runtime/cmake/tree/layout.h"

typedef struct {
    sr_strings files_that_write; /* The inputs that call a command that can write a file. */
    bool may_read_environment;   /* An input that is not CMake's own reads a variable or starts a program. */
    bool any_file_may_write;     /* The inputs are unknown, as under CMAKE_SUPPRESS_REGENERATION. */
} sr_project_code;

/* Reads the inputs of the last configure. One of more than 16 MiB is passed over. */
sr_project_code sr_project_code_scan(sr_arena *arena, const sr_tree *tree, const sr_build_layout *layout);

#endif
