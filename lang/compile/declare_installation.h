/* Reading `declare installation`. Private to lang/compile. */
#ifndef SR_COMPILE_DECLARE_INSTALLATION_H
#define SR_COMPILE_DECLARE_INSTALLATION_H

#include "lang/compile/compilation.h"

/* Adds the statement, which stands in `unit`, to the program's catalogue, or reports what is wrong with it.
 */
void sr_declare_installation(sr_compilation *compilation, const sr_unit *unit, const sr_statement *statement);

#endif
