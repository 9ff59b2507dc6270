/* Tells the libraries among the words of a link from the flags. */
#ifndef SR_CMAKE_LINK_WORDS_H
#define SR_CMAKE_LINK_WORDS_H

#include "runtime/model/model.h"

/* Whether the word names a library, as "-lmpi" and "/usr/lib/libmpi.so" do. */
bool sr_link_word_is_library(sr_arena *arena, const char *word);

/* Returns the libraries inside a word for the linker, such as "-lmpi" in "-Wl,--no-as-needed,-lmpi". */
sr_strings sr_link_word_wrapped_libraries(sr_arena *arena, const char *word);

/* Adds each of the words to the libraries or to the flags of `links`. */
void sr_link_words_add(sr_arena *arena, sr_strings words, sr_links *links);

#endif
