/* From raw link properties to edges, libraries and flags. */
#include <string.h>

#include "runtime/cmake/genex/genex.h"
#include "runtime/cmake/import/draft.h"
#include "runtime/cmake/recording/imported.h"
#include "runtime/system/quote.h"

enum { LONGEST_SHOWN_EXPRESSION = 200 };

/* One element of a link property. */
typedef struct {
    sr_draft_node *owner;
    const sr_recorded_directory *directory; /* Where its names are looked up. */
    const char *text;
} element;

typedef struct {
    sr_draft *draft;
    SR_VECTOR(element) deferred; /* Elements of interfaces that depend on who links them. */
    uint32_t *visits;            /* For each node, the number of the last search that saw it. */
    uint32_t searches;
} linker;

static uint32_t index_of(const sr_draft *draft, const sr_draft_node *node) {
    return (uint32_t)(node - draft->nodes);
}

static void reach(sr_draft *draft, sr_draft_node *node) {
    if (!node->reached) {
        node->reached = true;
        SR_PUSH(draft->arena, draft->reached, index_of(draft, node));
    }
}

void sr_draft_add_edge(sr_draft *draft, sr_draft_node *from, sr_links *links,
                       const sr_recorded_target *target) {
    sr_draft_node *to = &draft->nodes[target->index];
    if (to != from) {
        sr_indexes *sources = links == &from->target.own ? &to->users : &to->passers;
        SR_PUSH(draft->arena, links->targets, index_of(draft, to));
        SR_PUSH(draft->arena, *sources, index_of(draft, from));
        reach(draft, to);
    }
}

static void warn(sr_draft *draft, const element *source, const char *problem, const char *text) {
    sr_map_mark(
        draft->arena, &draft->warnings,
        sr_text_format(draft->arena,
                       "%s '%.*s%s' in the links of %s; what it links may be missed, so check the plan",
                       problem, LONGEST_SHOWN_EXPRESSION, text,
                       strlen(text) > LONGEST_SHOWN_EXPRESSION ? "..." : "", source->owner->target.name));
}

/* The names in an item such as "-Wl,--whole-archive,$<TARGET_FILE:core>" are links like any other. */
static void add_files_of_targets(sr_draft *draft, const element *source, sr_draft_node *node, sr_links *links,
                                 const char *item) {
    char *rest = sr_text_copy(draft->arena, item);
    const char marks[] = {SR_GENEX_FILE_OF, '\0'};
    for (bool inside = false; rest; inside = !inside) {
        const char *piece = strsep(&rest, marks);
        const sr_recorded_target *target =
            inside ? sr_recording_find(draft->recording, source->directory, piece) : NULL;
        if (target) {
            sr_draft_add_edge(draft, node, links, target);
        }
    }
}

static void add_item(sr_draft *draft, const element *source, sr_draft_node *node, sr_links *links,
                     const char *item) {
    item += strspn(item, " \t");
    const sr_recorded_target *target = sr_recording_find(draft->recording, source->directory, item);
    if (target) {
        sr_draft_add_edge(draft, node, links, target);
    } else if (strchr(item, SR_GENEX_UNKNOWN)) {
        /* A flag is known from the real command line anyway. */
        if (!sr_link_item_is_flag(item)) {
            warn(draft, source, "cannot evaluate", source->text);
        }
    } else if (strchr(item, SR_GENEX_FILE_OF)) {
        add_files_of_targets(draft, source, node, links, item);
    } else if (!*item || sr_text_starts(item, "::@")) {
        return;
    } else if (item[0] == '-' || (item[0] != '/' && strchr(item, ' '))) {
        sr_strings words = {0};
        sr_quote_split(draft->arena, item[0] == '-' ? item : sr_text_format(draft->arena, "-l%s", item),
                       &words);
        sr_draft_add_link_words(draft, words, links);
    } else {
        if (item[0] != '/' && strstr(item, "::")) {
            warn(draft, source, "cannot find the target", item);
        }
        SR_PUSH(draft->arena, links->libraries, item);
    }
}

static void add_items(sr_draft *draft, const element *source, sr_draft_node *node, sr_links *links,
                      const char *list) {
    sr_strings items = sr_text_split(draft->arena, list, ";");
    SR_EACH(item, items) {
        add_item(draft, source, node, links, *item);
    }
}

/* Returns NULL if the answer depends on a `consumer` that is NULL. */
static const char *evaluate(const sr_draft *draft, const element *source, const sr_draft_node *consumer) {
    sr_arena scratch = {0};
    sr_genex_context context = {.arena = &scratch,
                                .recording = draft->recording,
                                .config = draft->configuration->name,
                                .directory = source->directory,
                                .owner = source->owner->recorded,
                                .consumer = consumer ? consumer->recorded : NULL,
                                .language = consumer ? consumer->built->link_language : NULL};
    const char *result = sr_genex_evaluate(&context, source->text);
    result = context.needed_consumer && strchr(result, SR_GENEX_UNKNOWN) ? NULL
                                                                         : sr_text_copy(draft->arena, result);
    sr_arena_free(&scratch);
    return result;
}

static void add_property(linker *work, sr_draft_node *node, sr_links *links, const char *value) {
    sr_draft *draft = work->draft;
    element source = {.owner = node, .directory = node->recorded->directory};
    sr_strings texts = sr_genex_split(draft->arena, value);
    SR_EACH(text, texts) {
        source.text = *text;
        if (sr_text_equal(*text, "::@")) {
            source.directory = node->recorded->directory;
        } else if (sr_text_starts(*text, "::@(")) {
            /* The probe takes the address only of a directory where names mean more than at the top. */
            const sr_recorded_directory *other = sr_map_get(&draft->recording->addresses, *text);
            source.directory = other ? other : draft->recording->directories.items[0];
        } else {
            const char *list = evaluate(draft, &source, links == &node->target.own ? node : NULL);
            if (list) {
                add_items(draft, &source, node, links, list);
            } else {
                SR_PUSH(draft->arena, work->deferred, source);
            }
        }
    }
}

static void add_imported(linker *work, sr_draft_node *node) {
    sr_draft *draft = work->draft;
    sr_arena *arena = draft->arena;
    const sr_recorded_target *target = node->recorded;
    const char *config = draft->configuration->name;
    sr_links *links = &node->target.interface;
    bool interface = node->target.type == SR_INTERFACE_LIBRARY;
    const char *file =
        sr_imported_property(arena, target, config, interface ? "IMPORTED_LIBNAME" : "IMPORTED_LOCATION");
    if (*file && node->target.type != SR_EXECUTABLE && !sr_text_ends(file, "-NOTFOUND")) {
        SR_PUSH(arena, links->libraries, file);
    }
    if (!*sr_recorded_property(target, "INTERFACE_LINK_LIBRARIES")) {
        add_property(work, node, links,
                     sr_imported_property(arena, target, config, "IMPORTED_LINK_INTERFACE_LIBRARIES"));
    }
    /* What a shared library links privately. Its package need not have imported those targets. */
    sr_strings names = sr_text_split(
        arena, sr_imported_property(arena, target, config, "IMPORTED_LINK_DEPENDENT_LIBRARIES"), ";");
    SR_EACH(name, names) {
        const sr_recorded_target *dependency = sr_recording_find(draft->recording, target->directory, *name);
        if (dependency) {
            sr_draft_add_edge(draft, node, links, dependency);
        }
    }
}

static void add_objects(sr_draft *draft, sr_draft_node *node) {
    const char *previous = NULL;
    SR_EACH(object, node->built->objects) {
        const char *name = sr_map_get(&draft->configuration->objects, *object);
        const sr_recorded_target *library = name ? sr_map_get(&draft->recording->global_targets, name) : NULL;
        if (library && name != previous) {
            sr_draft_add_edge(draft, node, &node->target.own, library);
        }
        previous = name;
    }
}

static void link_node(linker *work, sr_draft_node *node) {
    if (node->built) {
        add_property(work, node, &node->target.own, sr_recorded_property(node->recorded, "LINK_LIBRARIES"));
        add_objects(work->draft, node);
    } else if (node->target.imported) {
        add_imported(work, node);
    }
    sr_links *interface = &node->target.interface;
    add_property(work, node, interface, sr_recorded_property(node->recorded, "INTERFACE_LINK_LIBRARIES"));
    add_property(work, node, interface,
                 sr_recorded_property(node->recorded, "INTERFACE_LINK_LIBRARIES_DIRECT"));
    sr_draft_add_options(work->draft, node);
    const char *excluded = sr_recorded_property(node->recorded, "INTERFACE_LINK_LIBRARIES_DIRECT_EXCLUDE");
    if (*excluded) {
        sr_map_mark(
            work->draft->arena, &work->draft->warnings,
            sr_text_format(
                work->draft->arena,
                "%s keeps '%s' from its consumers' links, but the plan still counts that as linked; check it",
                node->target.name, excluded));
    }
}

/* The built targets that get a node's interface: those that link it, or link something that passes it on. */
static sr_indexes consumers_of(linker *work, sr_arena *scratch, const sr_draft_node *node) {
    const sr_draft *draft = work->draft;
    sr_indexes passers = {0};
    sr_indexes consumers = {0};
    uint32_t passing = ++work->searches;
    SR_PUSH(scratch, passers, index_of(draft, node));
    work->visits[passers.items[0]] = passing;
    for (size_t i = 0; i < passers.count; i++) {
        SR_EACH(passer, draft->nodes[passers.items[i]].passers) {
            if (work->visits[*passer] != passing) {
                work->visits[*passer] = passing;
                SR_PUSH(scratch, passers, *passer);
            }
        }
    }
    uint32_t consuming = ++work->searches;
    SR_EACH(passer, passers) {
        SR_EACH(user, draft->nodes[*passer].users) {
            if (work->visits[*user] != consuming) {
                work->visits[*user] = consuming;
                SR_PUSH(scratch, consumers, *user);
            }
        }
    }
    return consumers;
}

/* If all consumers get the same, it belongs to the interface. Otherwise each gets its share as its own. */
static void settle(linker *work, const element *source) {
    sr_draft *draft = work->draft;
    sr_arena scratch = {0};
    sr_indexes consumers = consumers_of(work, &scratch, source->owner);
    const char **lists = SR_NEW_ARRAY(&scratch, const char *, consumers.count);
    bool agree = true;
    for (size_t i = 0; i < consumers.count; i++) {
        lists[i] = evaluate(draft, source, &draft->nodes[consumers.items[i]]);
        agree = agree && sr_text_equal(lists[i], lists[0]);
    }
    if (agree && consumers.count > 0) {
        add_items(draft, source, source->owner, &source->owner->target.interface, lists[0]);
    }
    for (size_t i = 0; !agree && i < consumers.count; i++) {
        sr_draft_node *consumer = &draft->nodes[consumers.items[i]];
        add_items(draft, source, consumer, &consumer->target.own, lists[i]);
    }
    sr_arena_free(&scratch);
}

void sr_draft_link(sr_draft *draft) {
    size_t count = draft->recording->targets.count;
    linker work = {.draft = draft, .visits = SR_NEW_ARRAY(draft->arena, uint32_t, count)};
    for (sr_draft_node *node = draft->nodes; node < draft->nodes + count; node++) {
        if (node->built) {
            reach(draft, node);
        }
    }
    size_t linked = 0;
    size_t settled = 0;
    while (linked < draft->reached.count || settled < work.deferred.count) {
        if (linked < draft->reached.count) {
            link_node(&work, &draft->nodes[draft->reached.items[linked++]]);
        } else {
            settle(&work, &work.deferred.items[settled++]);
        }
    }
}
