/* Compiling through Score-P. Both functions return the command's status, if they return. */
#ifndef SR_LAUNCH_COMPILE_H
#define SR_LAUNCH_COMPILE_H

#include "runtime/launch/command.h"

/* Compiles, and leaves a depfile that names the real source and its headers, whatever Score-P rewrote on the
 * way. */
int sr_launch_compile(sr_launch *launch);

/* Runs the step in which Ninja preprocesses Fortran, so that it has Score-P's macros and headers. */
int sr_launch_preprocess(sr_launch *launch);

#endif
