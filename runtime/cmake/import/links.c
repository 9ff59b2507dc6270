/* The File API gives only flat command lines, so who links whom is read from the targets' link properties.
   The work starts with the built targets, and goes on to each target that they name, and so on. A package's
   targets that nothing links are never looked at.

   LINK_LIBRARIES gives a target's own links, and INTERFACE_LINK_LIBRARIES what it hands to its consumers. One
   element of either can be a generator expression. Most have one value, but in an interface some depend on
   the consumer:

       target_link_libraries(core INTERFACE "$<$<LINK_LANGUAGE:Fortran>:MPI::MPI_Fortran>")

   Such an element is put off until no other work is left, so that the consumers of core are known. It is then
   evaluated for each of them. If they are all Fortran programs, the results agree, and MPI::MPI_Fortran
   becomes part of core's interface. If one is a C program, they differ, and each Fortran program gets
   MPI::MPI_Fortran as a link of its own instead. Either way new targets may be reached, so the two kinds of
   work take turns until both are done. */
#include "runtime/cmake/import/links.h"

#include <string.h>

#include "runtime/cmake/genex/genex.h"
#include "runtime/cmake/import/interface_options.h"
#include "runtime/cmake/import/link_words.h"
#include "runtime/cmake/recording/imported.h"
#include "runtime/system/quote.h"

enum { LONGEST_SHOWN_EXPRESSION = 200 };

/* One element of a link property, before it is evaluated. */
typedef struct {
    sr_draft_node *owner;                   /* The target whose property it is. */
    const sr_recorded_directory *directory; /* The names in it are looked up from here. */
    const char *text;
} link_element;

typedef struct {
    sr_draft *draft;
    SR_VECTOR(link_element) deferred; /* The elements of interfaces that depend on the consumer. */
    uint32_t search;                  /* The number of the current search among the nodes. */
    uint32_t *last_search;            /* For each node, the number of the last search that found it. */
} link_reader;

static void warn(sr_draft *draft, const link_element *element, const char *problem, const char *text) {
    const char *ellipsis = strlen(text) > LONGEST_SHOWN_EXPRESSION ? "..." : "";
    const char *message = sr_text_format(
        draft->arena, "%s '%.*s%s' in the links of %s; what it links may be missed, so check the plan",
        problem, LONGEST_SHOWN_EXPRESSION, text, ellipsis, element->owner->target.name);
    sr_map_mark(draft->arena, &draft->warnings, message);
}

/* Adds an edge if `name` is a target in that directory, and returns whether it is. */
static bool link_if_target(sr_draft *draft, const sr_recorded_directory *directory, sr_draft_node *node,
                           sr_links *links, const char *name) {
    const sr_recorded_target *target = sr_recording_find(draft->recording, directory, name);
    if (target) {
        sr_draft_add_edge(draft, node, links, target);
    }
    return target != NULL;
}

/* An item such as "-Wl,--whole-archive,$<TARGET_FILE:core>" links core like any other. Its evaluation has
   left each such name between two marks, so every second piece of the item is a name. */
static void add_files_of_targets(sr_draft *draft, const link_element *element, sr_draft_node *node,
                                 sr_links *links, const char *item) {
    const char mark[] = {SR_GENEX_FILE_OF, '\0'};
    char *rest = sr_text_copy(draft->arena, item);
    for (bool is_name = false; rest; is_name = !is_name) {
        const char *piece = strsep(&rest, mark);
        if (is_name) {
            link_if_target(draft, element->directory, node, links, piece);
        }
    }
}

/* Adds an item that names no target: a library, a flag, or several words for the linker. */
static void add_plain_item(sr_draft *draft, const link_element *element, sr_links *links, const char *item) {
    if (item[0] != '-' && item[0] != '/' && strchr(item, ' ')) {
        /* CMake puts -l before a name and does not quote it, so "mpi -pthread" is two words. */
        item = sr_text_format(draft->arena, "-l%s", item);
    }
    if (item[0] == '-') {
        sr_strings words = {0};
        sr_quote_split(draft->arena, item, &words);
        sr_link_words_add(draft->arena, words, links);
        return;
    }
    if (item[0] != '/' && strstr(item, "::")) {
        warn(draft, element, "cannot find the target", item);
    }
    SR_PUSH(draft->arena, links->libraries, item);
}

/* Adds one item of what `element` has evaluated to. `links` are the own links or the interface of `node`. */
static void add_item(sr_draft *draft, const link_element *element, sr_draft_node *node, sr_links *links,
                     const char *item) {
    item += strspn(item, " \t");
    if (link_if_target(draft, element->directory, node, links, item)) {
        return;
    }
    if (strchr(item, SR_GENEX_UNKNOWN)) {
        /* An unknown flag needs no warning, as it will be seen on the real command line. */
        if (!sr_link_item_is_flag(item)) {
            warn(draft, element, "cannot evaluate", element->text);
        }
    } else if (strchr(item, SR_GENEX_FILE_OF)) {
        add_files_of_targets(draft, element, node, links, item);
    } else if (*item && !sr_text_starts(item, "::@")) {
        add_plain_item(draft, element, links, item);
    }
}

static void add_items(sr_draft *draft, const link_element *element, sr_draft_node *node, sr_links *links,
                      const char *list) {
    sr_strings items = sr_text_split(draft->arena, list, ";");
    SR_EACH(item, items) {
        add_item(draft, element, node, links, *item);
    }
}

/* Returns the list that the element comes to when `consumer` is linked. The consumer may be NULL, and the
   result is then NULL too if it depends on the consumer. */
static const char *evaluate(const sr_draft *draft, const link_element *element,
                            const sr_draft_node *consumer) {
    sr_arena scratch = {0};
    sr_genex_context context = {.arena = &scratch,
                                .recording = draft->recording,
                                .config = draft->configuration->name,
                                .directory = element->directory,
                                .owner = element->owner->recorded};
    if (consumer) {
        context.consumer = consumer->recorded;
        context.language = consumer->built->link_language;
    }
    const char *value = sr_genex_evaluate(&context, element->text);
    const char *list = NULL;
    if (!context.needed_consumer || !strchr(value, SR_GENEX_UNKNOWN)) {
        list = sr_text_copy(draft->arena, value);
    }
    sr_arena_free(&scratch);
    return list;
}

/* Returns the directory that a mark such as "::@(0x55d0)" stands for. The probe records the marks only of
   directories where names mean something other than at the top. */
static const sr_recorded_directory *marked_directory(const sr_recording *recording, const char *mark) {
    const sr_recorded_directory *directory = sr_map_get(&recording->addresses, mark);
    if (!directory) {
        return recording->directories.items[0];
    }
    return directory;
}

/* Adds the raw `value` of a link property to `links`, which are the node's own links or its interface.

   Links that were added from another directory stand between two marks, as in "a;::@(0x55d0);b;::@;c". There
   b is looked up from that other directory, and a and c from the node's. */
static void add_property(link_reader *reader, sr_draft_node *node, sr_links *links, const char *value) {
    sr_draft *draft = reader->draft;
    const sr_draft_node *consumer = NULL;
    if (links == &node->target.own) {
        consumer = node;
    }
    link_element element = {.owner = node, .directory = node->recorded->directory};
    sr_strings texts = sr_genex_split(draft->arena, value);
    SR_EACH(text, texts) {
        if (sr_text_equal(*text, "::@")) {
            element.directory = node->recorded->directory;
        } else if (sr_text_starts(*text, "::@(")) {
            element.directory = marked_directory(draft->recording, *text);
        } else {
            element.text = *text;
            const char *list = evaluate(draft, &element, consumer);
            if (list) {
                add_items(draft, &element, node, links, list);
            } else {
                SR_PUSH(draft->arena, reader->deferred, element);
            }
        }
    }
}

static const char *imported_property(const sr_draft *draft, const sr_draft_node *node, const char *name) {
    return sr_imported_property(draft->arena, node->recorded, draft->configuration->name, name);
}

/* Adds to an imported target's interface its own file, and what its IMPORTED_ properties link. */
static void add_imported(link_reader *reader, sr_draft_node *node) {
    sr_draft *draft = reader->draft;
    sr_links *interface = &node->target.interface;
    const char *file_property = "IMPORTED_LOCATION";
    if (node->target.type == SR_INTERFACE_LIBRARY) {
        file_property = "IMPORTED_LIBNAME";
    }
    const char *file = imported_property(draft, node, file_property);
    if (*file && node->target.type != SR_EXECUTABLE && !sr_text_ends(file, "-NOTFOUND")) {
        SR_PUSH(draft->arena, interface->libraries, file);
    }
    /* Old packages use this property instead of INTERFACE_LINK_LIBRARIES. */
    if (!*sr_recorded_property(node->recorded, "INTERFACE_LINK_LIBRARIES")) {
        add_property(reader, node, interface,
                     imported_property(draft, node, "IMPORTED_LINK_INTERFACE_LIBRARIES"));
    }
    /* This property lists what a shared library links privately. Its package need not have imported those
       targets, so a name that is not found draws no warning. */
    sr_strings names =
        sr_text_split(draft->arena, imported_property(draft, node, "IMPORTED_LINK_DEPENDENT_LIBRARIES"), ";");
    SR_EACH(name, names) {
        link_if_target(draft, node->recorded->directory, node, interface, *name);
    }
}

/* A target that has an object library's objects among its sources counts as linking that library. */
static void add_objects(sr_draft *draft, sr_draft_node *node) {
    const char *previous = NULL; /* The objects of one library stand together, and one edge serves for all. */
    SR_EACH(object, node->built->objects) {
        const char *name = sr_map_get(&draft->configuration->objects, *object);
        if (name && name != previous) {
            const sr_recorded_target *library = sr_map_get(&draft->recording->global_targets, name);
            if (library) {
                sr_draft_add_edge(draft, node, &node->target.own, library);
            }
        }
        previous = name;
    }
}

static void warn_of_exclusions(sr_draft *draft, const sr_draft_node *node) {
    const char *excluded = sr_recorded_property(node->recorded, "INTERFACE_LINK_LIBRARIES_DIRECT_EXCLUDE");
    if (*excluded) {
        const char *message = sr_text_format(
            draft->arena,
            "%s keeps '%s' from its consumers' links, but the plan still counts that as linked; check it",
            node->target.name, excluded);
        sr_map_mark(draft->arena, &draft->warnings, message);
    }
}

/* Fills in the links of one node, except for the elements that have to be deferred. */
static void read_node(link_reader *reader, sr_draft_node *node) {
    const sr_recorded_target *recorded = node->recorded;
    if (node->built) {
        add_property(reader, node, &node->target.own, sr_recorded_property(recorded, "LINK_LIBRARIES"));
        add_objects(reader->draft, node);
    } else if (node->target.imported) {
        add_imported(reader, node);
    }
    sr_links *interface = &node->target.interface;
    add_property(reader, node, interface, sr_recorded_property(recorded, "INTERFACE_LINK_LIBRARIES"));
    add_property(reader, node, interface, sr_recorded_property(recorded, "INTERFACE_LINK_LIBRARIES_DIRECT"));
    sr_draft_add_interface_options(reader->draft, node);
    warn_of_exclusions(reader->draft, node);
}

/* Adds a node to `found`, unless the current search has found it before. */
static void add_once(link_reader *reader, sr_arena *arena, sr_indexes *found, uint32_t node) {
    if (reader->last_search[node] != reader->search) {
        reader->last_search[node] = reader->search;
        SR_PUSH(arena, *found, node);
    }
}

/* Returns the built targets that get a node's interface. They link the node, or something that passes it on.
 */
static sr_indexes consumers_of(link_reader *reader, sr_arena *arena, const sr_draft_node *node) {
    const sr_draft *draft = reader->draft;
    sr_indexes passers = {0};
    reader->search++;
    add_once(reader, arena, &passers, sr_draft_index(draft, node));
    for (size_t i = 0; i < passers.count; i++) {
        SR_EACH(passer, draft->nodes[passers.items[i]].passers) {
            add_once(reader, arena, &passers, *passer);
        }
    }
    sr_indexes consumers = {0};
    reader->search++;
    SR_EACH(passer, passers) {
        SR_EACH(user, draft->nodes[*passer].users) {
            add_once(reader, arena, &consumers, *user);
        }
    }
    return consumers;
}

/* Evaluates a deferred element for each consumer. If all get the same list, that goes into the owner's
   interface. Otherwise each consumer gets its list among its own links. */
static void add_deferred(link_reader *reader, const link_element *element) {
    sr_draft *draft = reader->draft;
    sr_arena scratch = {0};
    sr_indexes consumers = consumers_of(reader, &scratch, element->owner);
    const char **lists = SR_NEW_ARRAY(&scratch, const char *, consumers.count);
    bool all_agree = true;
    for (size_t i = 0; i < consumers.count; i++) {
        lists[i] = evaluate(draft, element, &draft->nodes[consumers.items[i]]);
        all_agree = all_agree && sr_text_equal(lists[i], lists[0]);
    }
    if (all_agree && consumers.count > 0) {
        add_items(draft, element, element->owner, &element->owner->target.interface, lists[0]);
    } else {
        for (size_t i = 0; i < consumers.count; i++) {
            sr_draft_node *consumer = &draft->nodes[consumers.items[i]];
            add_items(draft, element, consumer, &consumer->target.own, lists[i]);
        }
    }
    sr_arena_free(&scratch);
}

void sr_draft_add_links(sr_draft *draft) {
    size_t count = draft->recording->targets.count;
    link_reader reader = {.draft = draft, .last_search = SR_NEW_ARRAY(draft->arena, uint32_t, count)};
    for (size_t i = 0; i < count; i++) {
        if (draft->nodes[i].built) {
            sr_draft_reach(draft, &draft->nodes[i]);
        }
    }
    size_t next_node = 0;
    size_t next_deferred = 0;
    while (next_node < draft->reached.count || next_deferred < reader.deferred.count) {
        if (next_node < draft->reached.count) {
            read_node(&reader, &draft->nodes[draft->reached.items[next_node++]]);
        } else {
            add_deferred(&reader, &reader.deferred.items[next_deferred++]);
        }
    }
}
