/* Where the evidence of a target's code lies: its objects, and the folders of its headers and libraries. */
#ifndef SR_CMAKE_TARGET_FILES_H
#define SR_CMAKE_TARGET_FILES_H

#include <cjson/cJSON.h>

#include "runtime/cmake/tree/tree.h"
#include "runtime/model/model.h"

/* Reads the targets of one configuration. */
typedef struct {
    sr_arena *arena;   /* The results are kept in this. */
    sr_arena *scratch; /* This may be freed once a target has been read. */
    const sr_tree *tree;
    const char *config;
    sr_strings project_folders; /* The absolute folders under which a header is the project's. */
} sr_target_files_reader;

/* Fills in `project_folders`. `listing` is one of the "configurations" of the File API's reply. */
void sr_target_files_begin(sr_target_files_reader *reader, const cJSON *listing);

/* `target` is the target's object in the File API's reply. */
sr_target_files sr_target_files_read(const sr_target_files_reader *reader, const cJSON *target);

/* Returns what it takes to read those files, in the tree's arena. */
const sr_tree_files *sr_target_files_describe_tree(const sr_tree *tree);

#endif
