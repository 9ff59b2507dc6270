/* The check that lets the VM run without checks of its own. */
#ifndef SR_BYTECODE_VERIFY_H
#define SR_BYTECODE_VERIFY_H

#include "lang/bytecode/program.h"

/* Returns NULL if every routine ends, stays within its code, its stack and the program's tables, and calls
   only earlier `let` routines to a bounded depth. Otherwise returns what is wrong. */
const char *sr_verify_program(sr_arena *arena, const sr_program *program);

#endif
