#include "runtime/launch/header_words.h"

#include "lang/support/file.h"

static bool would_be_deleted(const char *word) {
    return word[0] != '-' &&
           (sr_text_ends(word, ".h") || sr_text_ends(word, ".hpp") || sr_text_ends(word, ".inc"));
}

/* Returns what joins the option to its file in one word, or NULL if it is no option that takes a header. */
static const char *joiner_of(const char *option) {
    if (sr_text_equal(option, "-imacros") || sr_text_equal(option, "-include")) {
        return "";
    }
    if (sr_text_equal(option, "--imacros") || sr_text_equal(option, "--include") ||
        sr_text_equal(option, "--pre-include")) {
        return "=";
    }
    return NULL;
}

sr_strings sr_header_words_protect(sr_arena *arena, sr_strings words) {
    sr_strings safe = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *joiner = joiner_of(word);
        if (joiner && i + 1 < words.count && would_be_deleted(words.items[i + 1])) {
            word = sr_text_format(arena, "%s%s%s", word, joiner, words.items[++i]);
        } else if (would_be_deleted(word) && sr_file_is_directory(word)) {
            word = sr_text_format(arena, "%s/", word);
        }
        SR_PUSH(arena, safe, word);
    }
    return safe;
}
