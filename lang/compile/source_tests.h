/* Finding where the code reads `source.path`, so that an evaluation need not run every rule for every source.
   Private to lang/compile. */
#ifndef SR_COMPILE_SOURCE_TESTS_H
#define SR_COMPILE_SOURCE_TESTS_H

#include "lang/compile/compilation.h"

/* Fills in the program's `source_tests`, and sets `outputs_read_source` of its rules. It needs their code. */
void sr_source_tests_collect(sr_compilation *compilation);

#endif
