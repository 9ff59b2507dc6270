/* Tells the project's own directories from those of other people's code that it builds. */
#ifndef SR_CMAKE_EXTERNAL_H
#define SR_CMAKE_EXTERNAL_H

#include "runtime/cmake/import/codemodel.h"
#include "runtime/cmake/recording/recording.h"

/* Returns for each of the recording's directories, by its index, whether it is external. It is if it lies
   outside the top source directory, or in a folder that FetchContent provides, wherever that is.

   A directory in the build tree is external too. It would be if the build tree lay elsewhere, and where the
   user puts the build tree should not change a plan. */
const bool *sr_external_directories(sr_arena *arena, const sr_recording *recording,
                                    const sr_configuration *configuration);

#endif
