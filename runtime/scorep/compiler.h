/* Telling whether a project's compiler can stand in for one that Score-P was built with. */
#ifndef SR_SCOREP_COMPILER_H
#define SR_SCOREP_COMPILER_H

#include "lang/domain/compiler_tables.h"

/* A compiler, as CMake or Score-P's summary describes it. */
typedef struct {
    const char *path;    /* A name without "/" is looked up in PATH. */
    const char *id;      /* Its vendor, such as "GNU" or "intel/oneapi", or NULL if that is not known. */
    const char *version; /* It is NULL if it is not known. */
} sr_known_compiler;

typedef SR_VECTOR(sr_known_compiler) sr_known_compilers;

/* Reads the value of a summary line, which has the form "[yes, using ]PROGRAM[ -OPTION...][ (ID[ VERSION])]".
   The path of the result is NULL if the value says that there is no such compiler. */
sr_known_compiler sr_compiler_parse(sr_arena *arena, const char *value);

/* Fills in a missing id or version from what the compiler prints for --version. A program is run only if it
   is on this machine, and `tables` knows its name as that of a compiler. */
void sr_compiler_identify(sr_arena *arena, const sr_compiler_tables *tables, sr_known_compiler *compiler);

/* Returns whether both paths run one file, through any links, PATH and compiler caches. If either is not on
   this machine, the paths must be equal. */
bool sr_compiler_same_file(sr_arena *arena, const sr_known_compiler *left, const sr_known_compiler *right);

/* Returns whether the two are known to differ in language, family or major version. What is unknown about
   either of them counts as no difference. */
bool sr_compiler_differs(const sr_compiler_tables *tables, const sr_known_compiler *left,
                         const sr_known_compiler *right);

/* Returns whether both ids are known, and the two do not differ in the sense of sr_compiler_differs. */
bool sr_compiler_same_release(const sr_compiler_tables *tables, const sr_known_compiler *left,
                              const sr_known_compiler *right);

/* Returns the path with whatever else is known, as in "/usr/bin/cc (GNU 12.2.0)". */
const char *sr_compiler_describe(sr_arena *arena, const sr_known_compiler *compiler);

#endif
