/* The last import, in a form that loads in a moment. It is private to one version of the program. */
#ifndef SR_CMAKE_SAVED_IMPORT_H
#define SR_CMAKE_SAVED_IMPORT_H

#include "runtime/cmake/tree/stamp.h"
#include "runtime/model/model.h"

typedef struct {
    sr_stamps stamps;        /* It is fresh while all of these hold. */
    const char *preset;      /* The one in whose environment it was made, or NULL. */
    sr_strings target_globs; /* Those for which it knows the aliases. */
    sr_strings flag_globs;   /* Those for which it has the definitions and include folders. */
    sr_project project;      /* With `models`, `watched`, and the top directory's `other_variables`. */
} sr_saved_import;

sr_buffer sr_saved_import_encode(sr_arena *arena, const sr_saved_import *saved);

/* Keeps pointers into `bytes`, which must be terminated.
   Returns false if they are damaged or another version's. */
bool sr_saved_import_decode(sr_arena *arena, const char *bytes, size_t length, sr_saved_import *saved);

#endif
