/* From rules files to a verified program. */
#ifndef SR_COMPILE_COMPILE_H
#define SR_COMPILE_COMPILE_H

#include "lang/bytecode/program.h"
#include "lang/compile/layers.h"

typedef struct sr_compiler_state sr_compilation;

/* Reports every error of every file, in order of place. Returns NULL if the layers' diagnostics hold any. */
sr_compilation *sr_compile(const sr_layers *layers);

const sr_program *sr_compile_program(const sr_compilation *compilation);

/* Warns of variables, components and `uses` names, outside shipped files, that look like misspellings.
   `set_variables` are known to exist, and so are right. */
void sr_lint_spelling(const sr_compilation *compilation, sr_strings set_variables);

/* Warns, in examined files, of unused `let` names, forgotten quotes, and rules that never
   fire or always conflict. */
void sr_lint_logic(const sr_compilation *compilation);

#endif
