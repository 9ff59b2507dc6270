/* Programs that stand in front of a compiler, to keep its results or to run it on another machine. They
   cannot see what Score-P adds to a command, and Score-P would take them for the compiler. */
#ifndef SR_SYSTEM_COMPILER_CACHE_H
#define SR_SYSTEM_COMPILER_CACHE_H

#include <stdbool.h>

/* Whether the last part of the path is the name of such a program. */
bool sr_compiler_cache_is_named(const char *path);

#endif
