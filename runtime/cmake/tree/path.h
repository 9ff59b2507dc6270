/* Paths as CMake spells them. */
#ifndef SR_CMAKE_PATH_H
#define SR_CMAKE_PATH_H

#include "lang/support/text.h"

/* Makes `path` absolute from the absolute `directory`, and resolves "." and ".." without looking at the disk.
 */
const char *sr_path_collapse(sr_arena *arena, const char *directory, const char *path);

#endif
