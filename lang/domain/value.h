/* Text as CMake reads it: truth, lists and versions. */
#ifndef SR_DOMAIN_VALUE_H
#define SR_DOMAIN_VALUE_H

#include <stdbool.h>

/* Returns whether CMake's `if(VARIABLE)` holds for a variable with this value. NULL stands for an unset
   variable, which is false. */
bool sr_value_is_true(const char *value);

/* Whether `element` is in the semicolon-separated `list`, ignoring case. */
bool sr_value_in_list(const char *element, const char *list);

/* Compares dotted numbers like strcmp. Missing parts are 0, and a suffix such as "-dev" is ignored. */
int sr_value_compare_versions(const char *left, const char *right);

#endif
