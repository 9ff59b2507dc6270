/* Finding the installations that `declare installation` names. Nothing here runs a program. */
#ifndef SR_SCOREP_CATALOGUE_SEARCH_H
#define SR_SCOREP_CATALOGUE_SEARCH_H

#include "runtime/scorep/installation.h"

/* An entry of the catalogue, with the values of its environment variables filled in. */
typedef struct {
    const char *glob;
    const char *module; /* It may hold "*", and is NULL if none is declared. */
    sr_span span;
} sr_catalogue_glob;

typedef SR_VECTOR(sr_catalogue_glob) sr_catalogue_globs;

/* Returns the folders that the entry matches, each with the name of its module. The highest version comes
   first, as it does for `module load`. It does not look into them, so some may hold no Score-P. */
sr_places sr_catalogue_search(sr_arena *arena, const sr_catalogue_glob *entry);

/* Returns the files NAME.txt of a folder, in the order that a catalogue has for installations of those names.
   So a folder of saved summaries can stand in for a catalogue. */
sr_places sr_catalogue_list_summaries(sr_arena *arena, const char *folder);

/* Returns the module that the catalogue gives an installation which was found in another way, or NULL. A
   saved summary gets the module of the prefix that it was configured with, on every machine alike. */
const char *sr_catalogue_find_module(sr_arena *arena, sr_catalogue_globs catalogue,
                                     const sr_installation *installation);

#endif
