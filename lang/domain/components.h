/* Components are the things that a Score-P installation can have, such as CUDA. The compiler fills this table
   from the declarations, and runtime/scorep tests each installation's summary against it. */
#ifndef SR_DOMAIN_COMPONENTS_H
#define SR_DOMAIN_COMPONENTS_H

#include "lang/support/map.h"

/* What `declare component NAME line("PATTERN", ...) compiler("PATTERN", ...) alias(NAME, ...)` says. */
typedef struct {
    /* A name that ends in "*" declares a family. A member's name has a compiler's path in place of the
       "*". */
    const char *name;
    size_t index;       /* Its position in the order of declaration. */
    sr_strings aliases; /* Other spellings of the name. One may stand twice. */
    /* There is one entry for each `line`. An installation's summary must match a pattern of every entry. */
    SR_VECTOR(sr_strings) lines;
    sr_strings compilers; /* For a family, these are the summary lines that may name the compiler. */
    sr_map compiler_set;  /* Its keys are the same lines, so that none is added twice. */
} sr_component;

/* All declared components. A zeroed table is empty. The values of all four maps are sr_component. */
typedef struct {
    sr_map by_name;        /* The keys are the declared names, in the order of declaration. */
    sr_map spellings;      /* The keys are the names and the aliases. */
    sr_map prefixes;       /* The keys are the names of families without their "*". */
    sr_map alias_prefixes; /* The keys are the aliases of families that end in "*", without it. */
    size_t longest_prefix; /* The length of the longest key of these two. */
} sr_components;

/* The component that was declared with exactly this name. A new one is added if there is none. */
sr_component *sr_components_enter(sr_arena *arena, sr_components *components, const char *name);

/* Makes `alias` another spelling of a component. */
void sr_components_add_alias(sr_arena *arena, sr_components *components, sr_component *component,
                             const char *alias);

/* The first declaration that covers `name`, by its own name, an alias or a family's prefix, or NULL. */
const sr_component *sr_components_find(const sr_components *components, const char *name);

/* Returns the name under which plans list a component. If it starts like the alias of a family, and no
   declaration covers it otherwise, that start is replaced by the family's. So after

       declare component COMPILER_C99_* alias(COMPILER_C_*)

   "COMPILER_C_/usr/bin/cc" gives "COMPILER_C99_/usr/bin/cc". Any other name is returned as it is. */
const char *sr_components_planned_name(sr_arena *arena, const sr_components *components, const char *name);

/* Every name and alias, sorted. */
sr_strings sr_components_names(sr_arena *arena, const sr_components *components);

#endif
