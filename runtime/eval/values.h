/* What the VM's instructions read and compute. Private to runtime/eval.
   `address` is that of the instruction. */
#ifndef SR_EVAL_VALUES_H
#define SR_EVAL_VALUES_H

#include "runtime/eval/vm.h"

/* Each returns NULL for an unset value, and records what it read if the VM is tracing. */
const char *sr_values_variable(sr_vm *vm, uint32_t address, bool bare);
const char *sr_values_builtin(sr_vm *vm, sr_builtin builtin);
const char *sr_values_environment(sr_vm *vm, const char *name);

/* The comparison that the instruction's opcode names. */
bool sr_values_compare(sr_vm *vm, uint32_t address, const char *left, const char *right);

/* Adds the effect of an output instruction, whose popped text, if any, is `text`. */
void sr_values_output(sr_vm *vm, uint32_t address, const char *text);

#endif
