/* Makes a model from what the probe has recorded and from the File API's code model. */
#ifndef SR_CMAKE_MAKE_MODEL_H
#define SR_CMAKE_MAKE_MODEL_H

#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/recording/directory_values.h"

/* Returns the model of one configuration. It has the targets that the project builds, and all that they link.
   The project's own come first, sorted by name, and then the imported ones, by name and directory. */
sr_model sr_import_make_model(sr_arena *arena, const sr_recording *recording,
                              const sr_directory_values *variables, const sr_configuration *configuration);

#endif
