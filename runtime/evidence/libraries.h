/* Finding the files of outside libraries, and the shared ones that those load. Private to
   runtime/evidence. */
#ifndef SR_EVIDENCE_LIBRARIES_H
#define SR_EVIDENCE_LIBRARIES_H

#include "runtime/evidence/binaries.h"

/* What one item of a link stands for. */
typedef struct {
    sr_binary_list files; /* An ignored library has none, and neither has what it loads. */
    const char *gap;      /* Why there may be more than these, or NULL. */
} sr_library;

typedef struct {
    sr_binaries *binaries;
    sr_strings folders; /* Where a library that has only a name is looked for, in this order. */
    sr_map by_item;
} sr_libraries;

/* Returns the files of a library that is spelled as in sr_links. They are found, but not read yet. */
const sr_library *sr_libraries_find(sr_libraries *libraries, const char *item);

/* Returns what `ldd` has printed as the paths of libraries, or the bare names of those that it did not
   find. */
sr_strings sr_libraries_parse_loaded(sr_arena *arena, const char *output);

/* Returns the libraries that a linker script such as "INPUT(libtbb.so.2 -lm)" names. */
sr_strings sr_libraries_parse_script(sr_arena *arena, const char *script);

#endif
