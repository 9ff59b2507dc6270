/* What `declare preload NAME` says. A variable of the run whose value is "<NAME>" gets the libraries that
   bring Score-P into a plain program, as scorep-config names them for the target's link. */
#ifndef SR_DOMAIN_PRELOAD_H
#define SR_DOMAIN_PRELOAD_H

#include "lang/support/text.h"

typedef struct {
    const char *placeholder; /* It is "<NAME>", or NULL without a declaration. */
    sr_strings first;        /* scorep-config gets these arguments first. */
    sr_strings passes;       /* Then it gets the link's arguments that match these globs. */
    sr_strings omits;        /* The libraries that match these globs are left out of its answer. */
    /* These are functions that Score-P adds to a program as it links it. Here they return 0. */
    sr_strings stubs;
} sr_preload;

#endif
