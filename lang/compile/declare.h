/* The statements `declare option`, `declare component` and `declare variable`. Private to lang/compile. */
#ifndef SR_COMPILE_DECLARE_H
#define SR_COMPILE_DECLARE_H

#include "lang/compile/compilation.h"

/* Adds a file's declarations to the program's options, components and known variables, and reports those that
   are wrong. Declaring a name again adds to what is known of it. */
void sr_declare_unit(sr_compilation *compilation, const sr_unit *unit);

#endif
