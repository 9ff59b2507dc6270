/* Writing lists out, so that the later passes need not know of them. Private to lang/compile.

   In the syntax trees, each name of a list is replaced by the list's entries, and a comparison with a list
   becomes an `or`. Given

       list @gpu = cuda, hip
       list @gpu += "sycl*"

   `link (@gpu, mpi)` becomes `link (cuda, hip, "sycl*", mpi)`, and `A like @gpu` becomes
   `A like "cuda" or A like "hip" or A like "sycl*"`. Each entry keeps its own place, and each of these
   comparisons has the place of the whole test. */
#ifndef SR_COMPILE_LISTS_H
#define SR_COMPILE_LISTS_H

#include "lang/compile/compilation.h"

/* Rewrites the trees of all files, whose shared names must be defined. Reports unknown names, lists that hold
   themselves, and lists beyond the limits. */
void sr_lists_write_out(sr_compilation *compilation);

#endif
