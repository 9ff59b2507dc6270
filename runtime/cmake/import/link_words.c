#include "runtime/cmake/import/link_words.h"

#include <string.h>

#include "lang/support/file.h"

bool sr_link_word_is_library(sr_arena *arena, const char *word) {
    if (word[0] == '-') {
        /* -lineinfo is a flag of nvcc's, which reaches a link along with the other CUDA flags. */
        return word[1] == 'l' && word[2] && strcmp(word, "-lineinfo") != 0;
    }
    /* Only the file of a library has a prefix or a suffix that its plain name lacks. */
    return strcmp(sr_library_name(arena, word), sr_path_name(word)) != 0;
}

sr_strings sr_link_word_wrapped_libraries(sr_arena *arena, const char *word) {
    sr_strings libraries = {0};
    if (sr_text_starts(word, "-Wl,") && strstr(word, ",-l")) {
        sr_strings pieces = sr_text_split(arena, word, ",");
        SR_EACH(piece, pieces) {
            if (sr_text_starts(*piece, "-l") && (*piece)[2]) {
                SR_PUSH(arena, libraries, *piece);
            }
        }
    }
    return libraries;
}

void sr_link_words_add(sr_arena *arena, sr_strings words, sr_links *links) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (strcmp(word, "-l") == 0 && i + 1 < words.count) {
            word = sr_text_format(arena, "-l%s", words.items[++i]);
        }
        if (sr_link_word_is_library(arena, word)) {
            SR_PUSH(arena, links->libraries, word);
        } else {
            SR_PUSH(arena, links->flags, word);
        }
        sr_strings_append(arena, &links->libraries, sr_link_word_wrapped_libraries(arena, word));
    }
}
