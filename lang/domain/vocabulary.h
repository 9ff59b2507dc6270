/* The words that CMake has for compilers and build types, for telling a slip from a sound spelling. */
#ifndef SR_DOMAIN_VOCABULARY_H
#define SR_DOMAIN_VOCABULARY_H

#include "lang/support/text.h"

/* Returns every value that CMAKE_<LANG>_COMPILER_ID has in CMake 3.21 to 4.4. */
sr_strings sr_vocabulary_compiler_ids(void);

/* Returns the id that `text` stands for: "GNU" for "GNU", "gnu", "GUN" and "gcc". Returns NULL if it is like
   none. */
const char *sr_vocabulary_compiler_id(const char *text);

/* Returns the four build types that every project has. A project may add its own. */
sr_strings sr_vocabulary_build_types(void);

/* Returns the one of these four that `text` stands for: "Release" for "Release", "release" and "Relase".
   Returns NULL for any other, such as "Profile". */
const char *sr_vocabulary_build_type(const char *text);

#endif
