/* What `declare preload NAME` says about Score-P's scorep-preload-init. A variable of the run whose value is
   "<NAME>" gets the libraries that this program names for the target's link. */
#ifndef SR_DOMAIN_PRELOAD_H
#define SR_DOMAIN_PRELOAD_H

#include "lang/support/text.h"

typedef struct {
    const char *placeholder; /* It is "<NAME>", or NULL without a declaration. */
    sr_strings first;        /* The program gets these arguments first. */
    sr_strings passes;       /* Then it gets the link's arguments that match these globs. */
    sr_strings omits;        /* The libraries that match these globs are left out of its answer. */
    /* These are functions that Score-P adds to a program as it links it. One more library has them return 0.
     */
    sr_strings stubs;
} sr_preload;

#endif
