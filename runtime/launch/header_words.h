/* Score-P deletes each word of a command that ends like a header and is no option. So in
   "-imacros conf.h -O2" the compiler would take "-O2" for the file. */
#ifndef SR_LAUNCH_HEADER_WORDS_H
#define SR_LAUNCH_HEADER_WORDS_H

#include "lang/support/text.h"

/* Returns the words with the same meaning, respelled so that Score-P keeps the value of each option. */
sr_strings sr_header_words_protect(sr_arena *arena, sr_strings words);

#endif
