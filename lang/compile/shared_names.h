/* The names that start with "@". Each is a list or a condition, is defined once, and is seen by every file of
   every layer. Private to lang/compile. */
#ifndef SR_COMPILE_SHARED_NAMES_H
#define SR_COMPILE_SHARED_NAMES_H

#include "lang/compile/compilation.h"

/* Fills the compilation's `definitions` from all its files. Reports a name that is defined twice, and one
   that starts with "@std." outside the shipped files. */
void sr_shared_names_define(sr_compilation *compilation);

/* Returns the statement that defines the name, if there is one of that kind. Otherwise returns NULL. */
const sr_statement *sr_shared_names_find(const sr_compilation *compilation, const char *name,
                                         sr_statement_kind kind);

/* Returns the name of that kind which `name` may be a misspelling of, or NULL. */
const char *sr_shared_names_nearest(const sr_compilation *compilation, const char *name,
                                    sr_statement_kind kind);

/* Reports that a name is used as a list or a condition, as `wanted` says, but is none. */
void sr_shared_names_report(const sr_compilation *compilation, sr_lexeme name, sr_statement_kind wanted);

#endif
