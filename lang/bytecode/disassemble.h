/* Bytecode as text, beside its source. */
#ifndef SR_BYTECODE_DISASSEMBLE_H
#define SR_BYTECODE_DISASSEMBLE_H

#include "lang/bytecode/program.h"

/* Writes the routines of a verified program that came from `source`, in the order of their lines. */
void sr_disassemble(sr_buffer *out, const sr_program *program, const sr_source *source);

#endif
