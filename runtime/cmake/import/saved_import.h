/* The last import of a tree, in the form in which it is saved there. Only the same version of the program
   reads it again, and any other imports afresh.

   It is not a model file, for two reasons. Every command loads it, and it loads much faster, as
   docs/performance.md shows. And it keeps every byte, while a model file must be UTF-8. */
#ifndef SR_CMAKE_SAVED_IMPORT_H
#define SR_CMAKE_SAVED_IMPORT_H

#include "runtime/cmake/tree/stamp.h"
#include "runtime/model/model.h"

typedef struct {
    sr_stamps stamps;        /* The import is current as long as all of these hold, if there are any. */
    const char *preset;      /* The preset in whose environment it was made, or NULL. */
    sr_strings target_globs; /* It knows the aliases that match these. */
    sr_strings flag_globs;   /* It has the definitions and include folders that match these. */
    sr_project project;      /* Only its `models`, `watched` and `other_variables` are saved. */
} sr_saved_import;

sr_buffer sr_saved_import_encode(sr_arena *arena, const sr_saved_import *saved);

/* Fills `saved`, which keeps pointers into `bytes`. A NUL must follow those. Returns false if they are
   damaged, or were written by another version. */
bool sr_saved_import_decode(sr_arena *arena, const char *bytes, size_t length, sr_saved_import *saved);

#endif
