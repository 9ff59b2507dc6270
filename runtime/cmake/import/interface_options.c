#include "runtime/cmake/import/interface_options.h"

#include <string.h>

#include "runtime/cmake/genex/genex.h"
#include "runtime/cmake/import/link_words.h"
#include "runtime/system/quote.h"

/* Adds the words with which the compiler hands `argument` to the linker. The compiler's wrapper flag is a
   list whose last element is put right before the argument, as in "-Wl,". If that element is a blank, as in
   "-Xlinker; ", the argument is a word of its own. */
static void add_wrapped(sr_arena *arena, const sr_recorded_compiler *compiler, const char *argument,
                        sr_strings *words) {
    sr_strings wrapper = sr_text_split(arena, compiler->wrapper_flag, ";");
    if (wrapper.count > 0) {
        const char *last = wrapper.items[--wrapper.count];
        if (strcmp(last, " ") != 0) {
            argument = sr_text_format(arena, "%s%s", last, argument);
        }
    }
    sr_strings_append(arena, words, wrapper);
    SR_PUSH(arena, *words, argument);
}

/* Adds the words for a link option "LINKER:-z,now" or "LINKER:SHELL:-z now". `option` follows the "LINKER:".
 */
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

/* Returns the words that a property with options comes to for a `language`, which is an entry of the
   recording's compilers. An option that cannot be evaluated is left out, and so counts as each consumer's
   own. */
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

void sr_draft_add_interface_options(const sr_draft *draft, sr_draft_node *node) {
    sr_links *interface = &node->target.interface;
    SR_EACH(language, draft->recording->compilers.entries) {
        sr_strings words = words_for(draft, node, "INTERFACE_COMPILE_OPTIONS", language);
        sr_strings_append(draft->arena, &interface->flags, words);
        sr_link_words_add(draft->arena, words_for(draft, node, "INTERFACE_LINK_OPTIONS", language),
                          interface);
    }
}
