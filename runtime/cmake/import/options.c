/* From interface options and link items to single words, spelled as on the real command lines. */
#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/genex/genex.h"
#include "runtime/cmake/import/draft.h"
#include "runtime/system/quote.h"

bool sr_draft_is_library(sr_arena *arena, const char *word) {
    if (word[0] == '-') {
        /* The one exception is a flag of nvcc's, which reaches its link along with the other CUDA flags. */
        return word[1] == 'l' && word[2] && strcmp(word, "-lineinfo") != 0;
    }
    return strcmp(sr_library_name(arena, word), sr_path_name(word)) != 0;
}

sr_strings sr_draft_wrapped_libraries(sr_arena *arena, const char *word) {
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

void sr_draft_add_link_words(const sr_draft *draft, sr_strings words, sr_links *links) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (strcmp(word, "-l") == 0 && i + 1 < words.count) {
            word = sr_text_format(draft->arena, "-l%s", words.items[++i]);
        }
        sr_strings *list = sr_draft_is_library(draft->arena, word) ? &links->libraries : &links->flags;
        SR_PUSH(draft->arena, *list, word);
        sr_strings wrapped = sr_draft_wrapped_libraries(draft->arena, word);
        sr_strings_append(draft->arena, &links->libraries, wrapped);
    }
}

/* The wrapper is a list such as "-Wl," or "-Xlinker; ", where a final blank keeps it a word of its own. */
static void add_wrapped(sr_arena *arena, const sr_recorded_compiler *compiler, const char *argument,
                        sr_strings *words) {
    sr_strings wrapper = sr_text_split(arena, compiler->wrapper_flag, ";");
    const char *prefix = wrapper.count ? wrapper.items[--wrapper.count] : "";
    sr_strings_append(arena, words, wrapper);
    SR_PUSH(arena, *words, sr_text_format(arena, "%s%s", strcmp(prefix, " ") == 0 ? "" : prefix, argument));
}

static void add_linker_option(sr_arena *arena, const sr_recorded_compiler *compiler, const char *option,
                              sr_strings *words) {
    sr_strings arguments = {0};
    if (sr_text_starts(option, "SHELL:")) {
        sr_quote_split(arena, option + strlen("SHELL:"), &arguments);
    } else {
        arguments = sr_text_split(arena, option, ",");
    }
    if (*compiler->wrapper_separator) {
        add_wrapped(arena, compiler, sr_strings_join(arena, arguments, compiler->wrapper_separator), words);
        return;
    }
    SR_EACH(argument, arguments) {
        add_wrapped(arena, compiler, *argument, words);
    }
}

/* An option that cannot be evaluated is left out. It then counts as each consumer's own flag. */
static sr_strings words_for(const sr_draft *draft, const sr_draft_node *node, const char *property,
                            const sr_map_entry *language) {
    sr_arena *arena = draft->arena;
    sr_genex_context context = {.arena = arena,
                                .recording = draft->recording,
                                .config = draft->configuration->name,
                                .directory = node->recorded->directory,
                                .owner = node->recorded,
                                .language = language->key};
    sr_strings options = sr_text_split(
        arena, sr_genex_evaluate(&context, sr_recorded_property(node->recorded, property)), ";");
    sr_strings words = {0};
    SR_EACH(option, options) {
        if (strchr(*option, SR_GENEX_UNKNOWN) || strchr(*option, SR_GENEX_FILE_OF)) {
            continue;
        }
        if (sr_text_starts(*option, "SHELL:")) {
            sr_quote_split(arena, *option + strlen("SHELL:"), &words);
        } else if (sr_text_starts(*option, "LINKER:")) {
            add_linker_option(arena, language->value, *option + strlen("LINKER:"), &words);
        } else {
            SR_PUSH(arena, words, *option);
        }
    }
    return words;
}

void sr_draft_add_options(const sr_draft *draft, sr_draft_node *node) {
    sr_links *interface = &node->target.interface;
    SR_EACH(language, draft->recording->compilers.entries) {
        sr_strings words = words_for(draft, node, "INTERFACE_COMPILE_OPTIONS", language);
        sr_strings_append(draft->arena, &interface->flags, words);
        sr_draft_add_link_words(draft, words_for(draft, node, "INTERFACE_LINK_OPTIONS", language), interface);
    }
}
