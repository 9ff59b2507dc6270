/* Commands that nvcc drives, or Kokkos's script nvcc_wrapper around it. */
#ifndef SR_LAUNCH_NVCC_H
#define SR_LAUNCH_NVCC_H

#include "runtime/launch/command.h"

/* The flag that makes the command's compiler give `word` to the linker. */
const char *sr_nvcc_linker_flag(const sr_launch *launch, const char *word);

/* Respells the arguments of a link that would fail under nvcc. The shipped rules do the same where a project
   shows that nvcc will link, but only the command itself tells for certain. It also
   mends the order of libraries in any link that wraps POSIX I/O at run time. */
void sr_nvcc_adapt_link(sr_launch *launch);

#endif
