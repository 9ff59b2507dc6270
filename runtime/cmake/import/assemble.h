/* From the probe's recording and the File API's code model to a model. */
#ifndef SR_CMAKE_ASSEMBLE_H
#define SR_CMAKE_ASSEMBLE_H

#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/import/variables.h"

/* The targets are sorted: the project's own by name, then the imported ones by name and directory. */
sr_model sr_assemble_model(sr_arena *arena, const sr_recording *recording, const sr_variables *variables,
                           const sr_configuration *configuration);

#endif
