/* The declarations about running a program. */
#ifndef SR_COMPILE_DECLARE_MEASUREMENT_H
#define SR_COMPILE_DECLARE_MEASUREMENT_H

#include "lang/compile/compilation.h"

/* Carries out `declare symptom NAME ATTRIBUTE...`. Its advice replaces that of earlier declarations, so that
   a site can give its own. The other attributes add to them. */
void sr_declare_symptom(sr_compilation *compilation, const sr_statement *statement);

/* Carries out `declare preload NAME ATTRIBUTE...`, which adds to earlier ones. */
void sr_declare_preload(sr_compilation *compilation, const sr_statement *statement);

#endif
