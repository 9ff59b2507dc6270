/* A file in the build tree that keeps what has been read, for later runs. Private to runtime/evidence.

   It maps a key to a list of texts, which count only for as long as a stamp stays the same. Many links of one
   build may use it at once. Nothing here fails: whatever is damaged or cannot be written is read again. */
#ifndef SR_EVIDENCE_STORE_H
#define SR_EVIDENCE_STORE_H

#include "lang/support/map.h"

typedef struct sr_store sr_store;

/* Opens a store in the folder. `settings` stands for all else that the values depend on, and each has a file
   of its own. Only the files that were written last are kept. */
sr_store *sr_store_open(sr_arena *arena, const char *folder, const char *kind, const char *settings);

/* Returns a text that changes whenever the file does, or NULL if the path leads to no regular file. Two paths
   to one file have the same. */
const char *sr_store_stamp(sr_arena *arena, const char *path);

/* Adds the key's texts to `values` and returns true, if they were stored with this stamp. */
bool sr_store_get(sr_store *store, const char *key, const char *stamp, sr_strings *values);

/* Returns the stamp that the key was last stored with, or NULL. */
const char *sr_store_last_stamp(const sr_store *store, const char *key);

/* Stores a copy of the texts. Other runs see it after sr_store_flush. */
void sr_store_put(sr_store *store, const char *key, const char *stamp, sr_strings values);
void sr_store_flush(sr_store *store);

/* Call these around slow reading. The first waits a while for any other run that is between the two, and then
   takes in what that has stored. The second flushes. */
void sr_store_begin_turn(sr_store *store);
void sr_store_end_turn(sr_store *store);

#endif
