/* Finding, among many names, those that are one slip away from others. Private to runtime/model. */
#ifndef SR_MODEL_JSON_NEAR_NAMES_H
#define SR_MODEL_JSON_NEAR_NAMES_H

#include "lang/support/map.h"

/* Returns a map from each of the `doubted` names that is near one of the `known` names to that name. Two
   names are near if they differ only in case, or if the doubted one has at least four characters and they
   differ in one that is added, left out, changed, or swapped with its neighbour. The time is linear in the
   number of names, and very long ones are passed over. */
sr_map sr_near_names_find(sr_arena *arena, sr_strings doubted, sr_strings known);

#endif
