/* A real command line is flat: it does not say which of its words came from a linked target. Rules need to
   know that, for `except via` and for their explanations. So each word is looked up among the words that the
   linked targets supply.

   Say that app is compiled with "-O2 -fopenmp" and links OpenMP::OpenMP_C, whose interface has -fopenmp. Then
   -fopenmp is an inherited flag of app's, and -O2 is its own. A word that nothing supplies is always the
   target's own, so none is lost when a link could not be worked out. */
#include "runtime/cmake/import/steps.h"

#include <string.h>

#include "runtime/cmake/import/link_words.h"
#include "runtime/cmake/import/suppliers.h"

typedef struct {
    sr_draft *draft;
    sr_suppliers flags;
    sr_suppliers libraries;     /* Its keys are plain names, such as "mpi". */
    sr_map toolchain_libraries; /* The set of plain names of the libraries that come with some language. */
    sr_arena scratch;           /* It is freed after each target. */
} step_maker;

static void mark_plain_names(sr_arena *arena, sr_map *set, sr_strings libraries) {
    SR_EACH(library, libraries) {
        sr_map_mark(arena, set, sr_library_name(arena, *library));
    }
}

/* Whether CMake has put the library on the command line for a language's sake. It lists a language's
   libraries only for a link in another language, or as the runtime of CUDA or HIP. So if the linking compiler
   would add the library by itself, it is there because someone asked for it. */
static bool is_toolchain_library(const step_maker *maker, const sr_draft_node *node, const char *name) {
    const sr_recorded_compiler *linker =
        sr_map_get(&maker->draft->recording->compilers, node->built->link_language);
    if (linker && sr_strings_have(linker->implicit_libraries, name)) {
        return false;
    }
    return sr_map_find(&maker->toolchain_libraries, name) != NULL;
}

/* Whether the word means a library that the project builds. A -lmpi among the target's own options means the
   project's library of that name only if that is built first. */
static bool is_built_here(const step_maker *maker, const sr_draft_node *node, sr_command_word word,
                          const char *name) {
    const char *target = sr_map_get(&maker->draft->configuration->libraries, name);
    if (!target) {
        return false;
    }
    if (word.origin == SR_WORD_GIVEN && word.text[0] == '-') {
        return sr_map_find(&node->built->prerequisites, target) != NULL;
    }
    return true;
}

/* Makes a library on the node's link line one of its own, unless something else accounts for it.
   `own_names` is the set of the plain names of its own libraries so far. */
static void add_library(step_maker *maker, sr_draft_node *node, sr_map *own_names, sr_command_word word) {
    const char *name = sr_library_name(&maker->scratch, word.text);
    if (word.origin != SR_WORD_GIVEN &&
        (sr_suppliers_serve(&maker->libraries, name, node) || is_toolchain_library(maker, node, name))) {
        return;
    }
    if (!is_built_here(maker, node, word, name) && sr_map_mark(&maker->scratch, own_names, name)) {
        SR_PUSH(maker->draft->arena, node->target.own.libraries, word.text);
    }
}

/* Makes a step of the line's words, each once. A word is an inherited flag if a linked target supplies it,
   unless the target gives it too, on this line or among `own_flags`. */
static sr_step make_step(step_maker *maker, const sr_draft_node *node, const sr_command_line *line,
                         sr_strings own_flags) {
    sr_map own = {0};
    SR_EACH(flag, own_flags) {
        sr_map_mark(&maker->scratch, &own, *flag);
    }
    SR_EACH(word, line->words) {
        if (word->origin == SR_WORD_GIVEN) {
            sr_map_mark(&maker->scratch, &own, word->text);
        }
    }
    sr_step step = {.language = line->language};
    sr_map seen = {0};
    SR_EACH(word, line->words) {
        if (!sr_map_mark(&maker->scratch, &seen, word->text)) {
            continue;
        }
        if (!sr_map_find(&own, word->text) && sr_suppliers_serve(&maker->flags, word->text, node)) {
            SR_PUSH(maker->draft->arena, step.inherited_flags, word->text);
        } else {
            SR_PUSH(maker->draft->arena, step.flags, word->text);
        }
    }
    return step;
}

/* Returns a text that is equal for two steps exactly if their language and their flags are. */
static const char *key_of_step(sr_arena *arena, const sr_step *step) {
    sr_buffer key = {.arena = arena};
    sr_buffer_add(&key, sr_language_name(step->language));
    SR_EACH(flag, step->flags) {
        sr_buffer_print(&key, " own %zu %s", strlen(*flag), *flag);
    }
    SR_EACH(flag, step->inherited_flags) {
        sr_buffer_print(&key, " inherited %zu %s", strlen(*flag), *flag);
    }
    return sr_buffer_text(&key);
}

/* CMake also keeps sources apart for definitions and include folders that no rule asks about. Those groups
   come to the same flags here, and are joined into one. */
static void add_compiles(step_maker *maker, sr_draft_node *node) {
    sr_arena *arena = maker->draft->arena;
    sr_steps *compiles = &node->target.compiles;
    sr_map keys = {0}; /* The set of the groups' keys, in the order of `compiles`. */
    SR_EACH(line, node->built->compiles) {
        sr_step step = make_step(maker, node, line, (sr_strings){0});
        const sr_map_entry *entry = sr_map_enter(&maker->scratch, &keys, key_of_step(&maker->scratch, &step));
        size_t index = (size_t)(entry - keys.entries.items);
        if (index == compiles->count) {
            SR_PUSH(arena, *compiles, step);
        }
        sr_strings_append(arena, &compiles->items[index].sources, line->sources);
    }
    SR_EACH(group, *compiles) {
        sr_strings_sort_unique(&group->sources);
    }
}

/* The libraries of a link go to the target's links, and its flags to the step. Any other file in the list of
   libraries, such as an object, is dropped. */
static void add_link(step_maker *maker, sr_draft_node *node) {
    const sr_command_line *line = &node->built->link;
    sr_command_line flags = {.language = line->language};
    sr_map own_names = {0};
    mark_plain_names(&maker->scratch, &own_names, node->target.own.libraries);
    SR_EACH(word, line->words) {
        if (sr_link_word_is_library(&maker->scratch, word->text)) {
            add_library(maker, node, &own_names, *word);
        } else if (word->origin != SR_WORD_LINK_ITEM || word->text[0] != '/') {
            SR_PUSH(&maker->scratch, flags.words, *word);
        }
    }
    SR_EACH(word, line->words) {
        sr_strings libraries = sr_link_word_wrapped_libraries(maker->draft->arena, word->text);
        SR_EACH(library, libraries) {
            add_library(maker, node, &own_names, (sr_command_word){*library, word->origin});
        }
    }
    node->target.link = make_step(maker, node, &flags, node->target.own.flags);
}

static void supply_libraries(step_maker *maker, sr_strings libraries, uint32_t node) {
    SR_EACH(library, libraries) {
        sr_suppliers_add(&maker->libraries, sr_library_name(maker->draft->arena, *library), node);
    }
}

/* Notes all that can account for a word: the compilers' libraries, and what each target supplies. */
static void gather_suppliers(step_maker *maker) {
    const sr_draft *draft = maker->draft;
    SR_EACH(language, draft->recording->compilers.entries) {
        const sr_recorded_compiler *compiler = language->value;
        mark_plain_names(draft->arena, &maker->toolchain_libraries, compiler->implicit_libraries);
        mark_plain_names(draft->arena, &maker->toolchain_libraries, compiler->runtime_libraries);
    }
    SR_EACH(index, draft->reached) {
        const sr_target *target = &draft->nodes[*index].target;
        SR_EACH(flag, target->interface.flags) {
            sr_suppliers_add(&maker->flags, *flag, *index);
        }
        supply_libraries(maker, target->own.libraries, *index);
        supply_libraries(maker, target->interface.libraries, *index);
    }
}

void sr_draft_add_steps(sr_draft *draft) {
    step_maker maker = {.draft = draft, .flags = {.draft = draft}, .libraries = {.draft = draft}};
    gather_suppliers(&maker);
    SR_EACH(index, draft->reached) {
        sr_draft_node *node = &draft->nodes[*index];
        if (!node->built) {
            continue;
        }
        add_compiles(&maker, node);
        if (sr_target_is_linked(&node->target)) {
            add_link(&maker, node);
        }
        sr_arena_free(&maker.scratch);
    }
}
