/* Declared components: plain data that the compiler fills and the reader of installations tests. */
#ifndef SR_BASE_COMPONENTS_H
#define SR_BASE_COMPONENTS_H

#include "lang/base/text.h"

/* `declare component NAME line("PATTERN", ...) compiler("PATTERN", ...) alias(NAME, ...)` */
typedef struct {
    const char *name;   /* One that ends in "*" is a family, where a compiler's path follows. */
    sr_strings aliases; /* Other spellings of the name. */
    SR_VECTOR(sr_strings)
    lines;                /* One entry for each `line`. Each needs one of its patterns in the summary. */
    sr_strings compilers; /* For a family: the summary lines that may name the compiler. */
} sr_component;

typedef SR_VECTOR(sr_component) sr_components;

/* The declaration that covers `name`, by its own name, an alias or a family's prefix, or NULL. */
const sr_component *sr_components_find(const sr_components *components, const char *name);

/* Every name and alias, for suggestions. */
sr_strings sr_components_names(sr_arena *arena, const sr_components *components);

#endif
