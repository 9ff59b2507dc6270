/* From rules files to a verified program. */
#ifndef SR_COMPILE_COMPILE_H
#define SR_COMPILE_COMPILE_H

#include "lang/bytecode/program.h"
#include "lang/compile/layers.h"

/* A compiled program together with its syntax trees, which the warnings of lint.h need. */
typedef struct sr_compilation sr_compilation;

/* Compiles the files of all layers into one program. It reports every error of every file to the layers'
   diagnostics, in the order of their places. Returns NULL if those diagnostics hold any error, even an
   earlier one. */
sr_compilation *sr_compile(const sr_layers *layers);

const sr_program *sr_compile_program(const sr_compilation *compilation);

/* Sorts the compilation's diagnostics from the index `first` on by file and place. The passes report in their
   own order, but a person mends a file from the top. */
void sr_compile_sort_diagnostics(const sr_compilation *compilation, size_t first);

#endif
