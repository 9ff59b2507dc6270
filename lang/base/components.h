/* Declared components: plain data that the compiler fills and the reader of installations tests. */
#ifndef SR_BASE_COMPONENTS_H
#define SR_BASE_COMPONENTS_H

#include "lang/base/map.h"

/* `declare component NAME line("PATTERN", ...) compiler("PATTERN", ...) alias(NAME, ...)` */
typedef struct {
    const char *name;   /* One that ends in "*" is a family, where a compiler's path follows. */
    size_t index;       /* In the order of declaration. */
    sr_strings aliases; /* Other spellings of the name. One may stand twice. */
    SR_VECTOR(sr_strings)
    lines;                /* One entry for each `line`. Each needs one of its patterns in the summary. */
    sr_strings compilers; /* For a family: the summary lines that may name the compiler. */
    sr_map compiler_set;  /* The same lines, as keys. */
} sr_component;

/* A zeroed one is empty. */
typedef struct {
    sr_map by_name;             /* From a name to its sr_component, in the order of declaration. */
    sr_map spellings, prefixes; /* From a name or alias, and from a family's name less "*", to the same. */
    size_t longest_prefix;
} sr_components;

/* The component that was declared with exactly this name. A new one is added if there is none. */
sr_component *sr_components_enter(sr_arena *arena, sr_components *components, const char *name);

/* Makes `alias` another spelling of a component. */
void sr_components_add_alias(sr_arena *arena, sr_components *components, sr_component *component,
                             const char *alias);

/* The first declaration that covers `name`, by its own name, an alias or a family's prefix, or NULL. */
const sr_component *sr_components_find(const sr_components *components, const char *name);

/* Every name and alias, sorted. */
sr_strings sr_components_names(sr_arena *arena, const sr_components *components);

#endif
