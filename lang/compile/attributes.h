/* Reading the attributes of a declaration. */
#ifndef SR_COMPILE_ATTRIBUTES_H
#define SR_COMPILE_ATTRIBUTES_H

#include "lang/compile/compilation.h"

/* Reports a word that is none of those in `known`, which is a list with commas as the user is to read it. */
void sr_attribute_report_unknown(sr_compilation *compilation, sr_lexeme word, const char *known);

bool sr_attribute_is_named(const sr_attribute *attribute, const char *name);

/* Adds the attribute's arguments to `texts`, leaving out those that are keys of `seen` already. The new ones
   become keys too. */
void sr_attribute_add_arguments(sr_compilation *compilation, const sr_attribute *attribute, sr_strings *texts,
                                sr_map *seen);

/* Returns the attribute's arguments, without repeats. */
sr_strings sr_attribute_arguments(sr_compilation *compilation, const sr_attribute *attribute);

/* How many arguments an attribute takes. */
typedef enum { SR_NO_ARGUMENTS, SR_ONE_ARGUMENT, SR_SOME_ARGUMENTS } sr_arity;

/* Returns whether the attribute has the expected number of arguments, and reports an error if not. */
bool sr_attribute_check_arity(sr_compilation *compilation, const sr_attribute *attribute, sr_arity expected);

/* Returns the attribute's only argument, or NULL after reporting that it has not exactly one. */
const char *sr_attribute_only_argument(sr_compilation *compilation, const sr_attribute *attribute);

#endif
