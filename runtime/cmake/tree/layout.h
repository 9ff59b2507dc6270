/* What a tree's build files say about the last configure: where it wrote, and what it read. */
#ifndef SR_CMAKE_LAYOUT_H
#define SR_CMAKE_LAYOUT_H

#include "runtime/cmake/tree/stamp.h"
#include "runtime/cmake/tree/tree.h"

/* All paths are absolute. A tree whose configure never finished has only its top directory. */
typedef struct {
    sr_strings binary_directories; /* The top one, and one for each subdirectory of the project. */
    sr_strings inputs;             /* The files whose change makes the build run CMake again. */
    sr_stamp generated;            /* Of a file that CMake writes whenever it has written the build files. */
} sr_build_layout;

sr_build_layout sr_layout_read(sr_arena *arena, const sr_tree *tree);

/* Returns the inputs that one line of a Ninja file names, as they are spelled there: all of them if it is the
   statement that runs CMake again, and otherwise none. */
sr_strings sr_layout_ninja_inputs(sr_arena *arena, const char *line);

#endif
