/* The launcher's note about one object: which step has made it, and with which arguments. */
#ifndef SR_STORED_NOTE_H
#define SR_STORED_NOTE_H

#include "runtime/stored/plan.h"

/* The two paths start at the top of the build tree if they lie in it, so that the notes in a copy of a tree
   are about the copy. */
typedef struct {
    const char *object;
    const char *preprocessed; /* It is "" except for Fortran under Ninja. */
    sr_step_key key;
    const char *identity; /* It is what sr_stored_step_identity gave. */
} sr_object_note;

const char *sr_object_note_format(sr_arena *arena, const sr_object_note *note);

/* Returns false if the text is no whole note. */
bool sr_object_note_parse(sr_arena *arena, const char *text, sr_object_note *note);

/* The same for a file of at most 64 KiB. */
bool sr_object_note_read(sr_arena *arena, const char *path, sr_object_note *note);

#endif
