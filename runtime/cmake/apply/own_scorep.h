/* Recognises a compiler or a launcher that runs Score-P by itself. Code that is instrumented twice does not
   link. */
#ifndef SR_CMAKE_OWN_SCOREP_H
#define SR_CMAKE_OWN_SCOREP_H

#include "lang/support/text.h"

/* Whether the text is a script that hands its arguments to `scorep` or one of its wrapper compilers. */
bool sr_own_scorep_is_in_script(sr_arena *arena, const char *text);

/* Whether the program is one of those, a link to one, or such a script of at most 1 MiB. A name without "/"
   is looked up in PATH. */
bool sr_own_scorep_is_run_by(sr_arena *arena, const char *program);

#endif
