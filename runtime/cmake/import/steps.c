/* Real command lines are flat.
   This credits each word to a linked target that supplies it, if there is one. */
#include <limits.h>

#include "runtime/cmake/import/draft.h"

/* One flag or library. */
typedef struct {
    sr_indexes suppliers;
    unsigned char *receivers; /* A bit for each node that reaches a supplier. Worked out on demand. */
} supply;

typedef struct {
    sr_draft *draft;
    sr_map flags, libraries; /* From a flag, or a library's plain name, to its supply. */
    sr_map toolchain;        /* The set of plain names of libraries that come with some language. */
    uint32_t *queue;
    sr_arena scratch; /* For one target. */
} ledger;

static void add_supplier(sr_arena *arena, sr_map *supplies, const char *key, uint32_t node) {
    supply *found = SR_MAP_OBTAIN(arena, supplies, key, supply);
    SR_PUSH(arena, found->suppliers, node);
}

static void add_libraries(ledger *book, sr_strings libraries, uint32_t node) {
    SR_EACH(library, libraries) {
        add_supplier(book->draft->arena, &book->libraries, sr_library_name(book->draft->arena, *library),
                     node);
    }
}

static bool has_bit(const unsigned char *bits, uint32_t index) {
    return bits[index / CHAR_BIT] >> index % CHAR_BIT & 1;
}

/* Sets the bit, and returns whether it was clear. */
static bool set_bit(unsigned char *bits, uint32_t index) {
    bool clear = !has_bit(bits, index);
    bits[index / CHAR_BIT] |= (unsigned char)(1U << index % CHAR_BIT);
    return clear;
}

/* One backward search from the suppliers serves every target, where a search from each would be quadratic. */
static void find_receivers(ledger *book, supply *item) {
    const sr_draft *draft = book->draft;
    size_t size = draft->recording->targets.count / CHAR_BIT + 1;
    unsigned char *seen = SR_NEW_ARRAY(&book->scratch, unsigned char, size);
    item->receivers = SR_NEW_ARRAY(draft->arena, unsigned char, size);
    size_t count = 0;
    SR_EACH(supplier, item->suppliers) {
        book->queue[count] = *supplier;
        count += set_bit(seen, *supplier);
    }
    for (size_t i = 0; i < count; i++) {
        const sr_draft_node *node = &draft->nodes[book->queue[i]];
        SR_EACH(user, node->users) {
            set_bit(item->receivers, *user);
            book->queue[count] = *user;
            count += set_bit(seen, *user);
        }
        SR_EACH(passer, node->passers) {
            book->queue[count] = *passer;
            count += set_bit(seen, *passer);
        }
    }
}

static bool is_supplied(ledger *book, const sr_map *supplies, const char *key, const sr_draft_node *node) {
    supply *item = sr_map_get(supplies, key);
    if (item && !item->receivers) {
        find_receivers(book, item);
    }
    return item && has_bit(item->receivers, (uint32_t)(node - book->draft->nodes));
}

static sr_map plain_names(sr_arena *arena, sr_strings libraries) {
    sr_map names = {0};
    SR_EACH(library, libraries) {
        sr_map_mark(arena, &names, sr_library_name(arena, *library));
    }
    return names;
}

/* CMake lists a language's libraries only for a link in another language, or as its CUDA or HIP runtime. */
static bool is_toolchain_library(const ledger *book, const sr_draft_node *node, const char *name) {
    const sr_recorded_compiler *linker =
        sr_map_get(&book->draft->recording->compilers, node->built->link_language);
    return sr_map_find(&book->toolchain, name) &&
           !(linker && sr_strings_have(linker->implicit_libraries, name));
}

/* An option such as -lmpi means the project's own library of that name only if that is built first. */
static bool is_built_here(const ledger *book, const sr_draft_node *node, sr_command_word word,
                          const char *name) {
    const char *target = sr_map_get(&book->draft->configuration->libraries, name);
    return target && (word.origin != SR_WORD_GIVEN || word.text[0] != '-' ||
                      sr_map_find(&node->built->prerequisites, target));
}

static void credit_library(ledger *book, sr_draft_node *node, sr_map *own_names, sr_command_word word) {
    const char *name = sr_library_name(&book->scratch, word.text);
    bool explained = word.origin != SR_WORD_GIVEN && (is_supplied(book, &book->libraries, name, node) ||
                                                      is_toolchain_library(book, node, name));
    if (!explained && !is_built_here(book, node, word, name) &&
        sr_map_mark(&book->scratch, own_names, name)) {
        SR_PUSH(book->draft->arena, node->target.own.libraries, word.text);
    }
}

static void credit_wrapped_libraries(ledger *book, sr_draft_node *node, sr_map *own_names,
                                     const sr_command_line *line) {
    SR_EACH(word, line->words) {
        sr_strings libraries = sr_draft_wrapped_libraries(book->draft->arena, word->text);
        SR_EACH(library, libraries) {
            credit_library(book, node, own_names, (sr_command_word){*library, word->origin});
        }
    }
}

static sr_step step_of(ledger *book, sr_draft_node *node, const sr_command_line *line, bool link) {
    sr_map own = {0};
    sr_map own_libraries = plain_names(&book->scratch, node->target.own.libraries);
    for (size_t i = 0; link && i < node->target.own.flags.count; i++) {
        sr_map_mark(&book->scratch, &own, node->target.own.flags.items[i]);
    }
    SR_EACH(word, line->words) {
        if (word->origin == SR_WORD_GIVEN) {
            sr_map_mark(&book->scratch, &own, word->text);
        }
    }
    sr_step step = {.language = line->language};
    sr_map seen = {0};
    SR_EACH(word, line->words) {
        if (link && sr_draft_is_library(&book->scratch, word->text)) {
            credit_library(book, node, &own_libraries, *word);
        } else if ((word->origin != SR_WORD_LINK_ITEM || word->text[0] != '/') &&
                   sr_map_mark(&book->scratch, &seen, word->text)) {
            bool inherited =
                !sr_map_find(&own, word->text) && is_supplied(book, &book->flags, word->text, node);
            sr_strings *list = inherited ? &step.inherited_flags : &step.flags;
            SR_PUSH(book->draft->arena, *list, word->text);
        }
    }
    if (link) {
        credit_wrapped_libraries(book, node, &own_libraries, line);
    }
    return step;
}

static void add_toolchain(ledger *book, sr_strings libraries) {
    SR_EACH(library, libraries) {
        sr_map_mark(book->draft->arena, &book->toolchain, sr_library_name(book->draft->arena, *library));
    }
}

void sr_draft_add_steps(sr_draft *draft) {
    ledger book = {.draft = draft,
                   .queue = SR_NEW_ARRAY(draft->arena, uint32_t, draft->recording->targets.count + 1)};
    SR_EACH(language, draft->recording->compilers.entries) {
        const sr_recorded_compiler *compiler = language->value;
        add_toolchain(&book, compiler->implicit_libraries);
        add_toolchain(&book, compiler->runtime_libraries);
    }
    SR_EACH(index, draft->reached) {
        const sr_target *target = &draft->nodes[*index].target;
        SR_EACH(flag, target->interface.flags) {
            add_supplier(draft->arena, &book.flags, *flag, *index);
        }
        add_libraries(&book, target->own.libraries, *index);
        add_libraries(&book, target->interface.libraries, *index);
    }
    SR_EACH(index, draft->reached) {
        sr_draft_node *node = &draft->nodes[*index];
        for (size_t i = 0; node->built && i < node->built->compiles.count; i++) {
            SR_PUSH(draft->arena, node->target.compiles,
                    step_of(&book, node, &node->built->compiles.items[i], false));
        }
        if (node->built && sr_target_is_linked(&node->target)) {
            node->target.link = step_of(&book, node, &node->built->link, true);
        }
        sr_arena_free(&book.scratch);
    }
}
