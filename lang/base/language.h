/* The languages whose compilers CMake can put a launcher in front of, and so the only ones in a plan. */
#ifndef SR_BASE_LANGUAGE_H
#define SR_BASE_LANGUAGE_H

#include <stdbool.h>

/* In the order of their names. */
typedef enum { SR_C, SR_CUDA, SR_CXX, SR_FORTRAN, SR_HIP, SR_LANGUAGE_COUNT } sr_language;

/* As CMake spells it. */
const char *sr_language_name(sr_language language);

/* Ignores case. Returns false for any other language. */
bool sr_language_parse(const char *name, sr_language *language);

#endif
