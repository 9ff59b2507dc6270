/* Remembering what an installation has said of itself, so that a large catalogue is asked only once.

   Each installation has a file in the user's cache folder:

       scorep-rules description 1
       9c1e5a7d03b2f846            the seal
       8.4                         the version
       /sw/Score-P/8.4             the prefix
       /sw/Score-P/8.4/bin         the folder of the programs
       /sw/Score-P/8.4/lib         the folder of the libraries, or nothing
       ...                         the summary

   The seal is a hash of the rest, and of the times and sizes of the installation's files. So it breaks if
   either the installation changes or the file is damaged, and the installation is then asked again. */
#ifndef SR_SCOREP_REMEMBERED_H
#define SR_SCOREP_REMEMBERED_H

#include "runtime/scorep/description.h"

/* Does what sr_description_ask does, but runs no program if the answer is remembered, and remembers a good
   answer. A cache folder that cannot be read or written only costs time. */
const char *sr_remembered_ask(sr_arena *arena, const char *config_program, sr_description *description);

/* Takes the text of such a file apart, and returns its seal. Returns NULL if it has another form. */
const char *sr_remembered_parse(sr_arena *arena, const char *text, sr_description *description);

#endif
