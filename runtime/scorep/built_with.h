/* Whether an installation was built with a project's compiler. This is what a component such as
   COMPILER_C99_/usr/bin/cc asks. */
#ifndef SR_SCOREP_BUILT_WITH_H
#define SR_SCOREP_BUILT_WITH_H

#include "runtime/scorep/compiler.h"
#include "runtime/scorep/summary.h"

/* The two places where an installation names its compilers. */
typedef struct {
    const sr_summary *summary;
    const char *config_program; /* The path of its scorep-config, or NULL if the summary is a saved one. */
} sr_build_record;

/* Returns NULL if `wanted` fits a compiler that one of the `patterns` leads to, and otherwise a phrase that
   says why it does not. The patterns are those in `compiler(...)` of a component's declaration. */
const char *sr_built_with_mismatch(sr_arena *arena, const sr_compiler_tables *tables, sr_build_record record,
                                   sr_strings patterns, sr_known_compiler wanted);

#endif
