/* The languages whose compilers CMake can put a launcher in front of, and so the only ones in a plan. */
#ifndef SR_DOMAIN_LANGUAGE_H
#define SR_DOMAIN_LANGUAGE_H

#include <stdbool.h>

/* They stand in the alphabetical order of their names, so that a loop over them gives sorted output. */
typedef enum { SR_C, SR_CUDA, SR_CXX, SR_FORTRAN, SR_HIP, SR_LANGUAGE_COUNT } sr_language;

/* Returns the name as CMake spells it, such as "CXX". */
const char *sr_language_name(sr_language language);

/* Returns the name as it stands in the id of a rule, such as "cxx". */
const char *sr_language_lower_name(sr_language language);

/* Stores the language of that name, ignoring case. Returns false if the name is none of these. */
bool sr_language_parse(const char *name, sr_language *language);

#endif
