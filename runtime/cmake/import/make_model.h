/* From the probe's recording and the File API's code model to a model. */
#ifndef SR_CMAKE_MAKE_MODEL_H
#define SR_CMAKE_MAKE_MODEL_H

#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/recording/directory_values.h"

/* The targets are sorted: the project's own by name, then the imported ones by name and directory. */
sr_model sr_import_make_model(sr_arena *arena, const sr_recording *recording,
                              const sr_directory_values *variables, const sr_configuration *configuration);

#endif
