/* Gives the model of a build tree. An import is saved in the tree, and used again until the tree changes. */
#ifndef SR_CMAKE_IMPORT_H
#define SR_CMAKE_IMPORT_H

#include "runtime/cmake/tree/tree.h"
#include "runtime/model/model.h"

/* What the rules mention, and so what the import must know about. The lists are sorted, and `<lang>` in a
   name has been replaced by each language. */
typedef struct {
    sr_strings variables;
    sr_strings target_globs;
    sr_strings flag_globs;
} sr_import_request;

/* The warning that a model gets for the external projects of a superbuild starts with this. */
#define SR_IMPORT_SUPERBUILD_WARNING "the plan leaves out "

/* Fills `project` in the tree's arena, running CMake only if the last import is stale.
   The project's `watched` is the request's variables. Reports and returns false on failure. */
bool sr_import_tree(sr_tree *tree, const sr_import_request *request, sr_project *project);

/* Whether the project has been edited, or a glob may have other matches, since the build files were written.
 */
bool sr_import_configure_may_be_due(const sr_tree *tree);

/* Whether the tree has an applied plan, and its last configure has left a model that answers the request. */
bool sr_import_is_left(const sr_tree *tree, const sr_import_request *request);

#endif
