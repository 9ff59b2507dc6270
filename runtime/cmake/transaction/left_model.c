/* Nothing here reports a failure. Without these files, the next build asks for a configure. */
#include "runtime/cmake/transaction/left_model.h"

#include <stdio.h>

#include "lang/support/file.h"
#include "runtime/cmake/probe/lasting.h"
#include "runtime/stored/folder.h"

static const struct {
    const char *place; /* It is relative to the build directory. */
    const char *aside; /* It is a name in the probe's folder. */
} folders[] = {{SR_STORED_FOLDER "/" SR_STORED_CONFIGURED, "left-recording"},
               {SR_STORED_REPLIES, "left-reply"}};

static const char *place_of(const sr_tree *tree, size_t index) {
    return sr_path_join(tree->arena, tree->build_directory, folders[index].place);
}

void sr_left_model_set_aside(const sr_tree *tree) {
    if (!sr_lasting_probe_is_in_build(tree)) {
        return;
    }
    for (size_t i = 0; i < SR_COUNT(folders); i++) {
        rename(place_of(tree, i), sr_probe_path(tree, folders[i].aside));
    }
}

void sr_left_model_restore(const sr_tree *tree) {
    for (size_t i = 0; i < SR_COUNT(folders); i++) {
        const char *aside = sr_probe_path(tree, folders[i].aside);
        if (sr_file_is_directory(aside) && sr_file_remove_tree(place_of(tree, i))) {
            rename(aside, place_of(tree, i));
        }
    }
}

void sr_left_model_discard(const sr_tree *tree) {
    for (size_t i = 0; i < SR_COUNT(folders); i++) {
        sr_file_remove_tree(sr_probe_path(tree, folders[i].aside));
    }
}
