/* Telling whether two compilers are the same one. */
#ifndef SR_SCOREP_COMPILER_H
#define SR_SCOREP_COMPILER_H

#include "runtime/scorep/installation.h"

/* Reads a summary's "[yes, using ]PROGRAM[ -OPTION...][ (VENDOR[ VERSION])]". The path is NULL for "no". */
sr_known_compiler sr_compiler_parse(sr_arena *arena, const char *value);

/* Fills in a missing id or version by asking the compiler, if it is on this machine and named like one. */
void sr_compiler_identify(sr_arena *arena, sr_known_compiler *compiler);

/* Whether both run one program for one language, through any links, PATH and compiler caches. */
bool sr_compiler_same_file(sr_arena *arena, const sr_known_compiler *left, const sr_known_compiler *right);

/* Whether both are known to be of one family, and of one major version as far as that is known. */
bool sr_compiler_same_release(const sr_known_compiler *left, const sr_known_compiler *right);

/* Whether they are known to differ in language, family or major version. */
bool sr_compiler_differs(const sr_known_compiler *left, const sr_known_compiler *right);

/* "/usr/bin/cc (GNU 12.2.0)". */
const char *sr_compiler_describe(sr_arena *arena, const sr_known_compiler *compiler);

#endif
