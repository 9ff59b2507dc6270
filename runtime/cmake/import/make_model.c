#include "runtime/cmake/import/make_model.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/cmake/import/external.h"
#include "runtime/cmake/import/file_links.h"
#include "runtime/cmake/import/import.h"
#include "runtime/cmake/import/links.h"
#include "runtime/cmake/import/steps.h"
#include "runtime/system/quote.h"

enum { MOST_WARNINGS = 20, MOST_SHOWN_TREES = 5 };

static void add_aliases(sr_draft *draft, const sr_recorded_directory *directory) {
    SR_EACH(alias, directory->aliases.entries) {
        const sr_recorded_target *target = sr_recording_find(draft->recording, directory, alias->key);
        if (target) {
            SR_PUSH(draft->arena, draft->nodes[target->index].target.aliases, alias->key);
        }
    }
}

/* Fills in a node's type, and what the File API says of it if the project builds it. */
static void identify(const sr_draft *draft, sr_draft_node *node) {
    const sr_recorded_target *recorded = node->recorded;
    if (recorded->imported) {
        if (!sr_target_type_parse(sr_recorded_property(recorded, "TYPE"), &node->target.type)) {
            node->target.type = SR_UNKNOWN_LIBRARY;
        }
        return;
    }
    node->built = sr_map_get(&draft->configuration->targets, recorded->name);
    if (node->built) {
        node->target.type = node->built->type;
        node->target.artifacts = node->built->artifacts;
        node->target.files = node->built->files;
        node->target.is_tool =
            node->built->type == SR_EXECUTABLE && sr_map_find(&draft->configuration->tools, recorded->name);
    } else {
        node->target.type = SR_INTERFACE_LIBRARY;
    }
}

/* Gives the draft a node for each recorded target, with all but its links and steps. */
static void create_nodes(sr_draft *draft, const sr_directory_values *variables) {
    const sr_recording *recording = draft->recording;
    const char **paths = SR_NEW_ARRAY(draft->arena, const char *, recording->directories.count);
    SR_EACH(directory, recording->directories) {
        paths[(*directory)->index] =
            sr_path_relative(draft->arena, recording->directories.items[0]->source, (*directory)->source);
    }
    const bool *external = sr_external_directories(draft->arena, recording, draft->configuration);
    draft->nodes = SR_NEW_ARRAY(draft->arena, sr_draft_node, recording->targets.count);
    SR_EACH(entry, recording->targets) {
        const sr_recorded_target *recorded = *entry;
        sr_draft_node *node = &draft->nodes[recorded->index];
        node->recorded = recorded;
        node->target = (sr_target){.name = recorded->name,
                                   .imported = recorded->imported,
                                   .external = external[recorded->directory->index],
                                   .directory = paths[recorded->directory->index],
                                   .variables = variables->others[recorded->directory->index]};
        identify(draft, node);
    }
    SR_EACH(directory, recording->directories) {
        add_aliases(draft, *directory);
    }
}

/* Compares two pointers to nodes, for the order of the model's targets. */
static int compare_nodes(const void *left, const void *right) {
    const sr_draft_node *first = *(const sr_draft_node *const *)left;
    const sr_draft_node *second = *(const sr_draft_node *const *)right;
    if (first->target.imported != second->target.imported) {
        return first->target.imported ? 1 : -1;
    }
    int order = strcmp(first->target.name, second->target.name);
    if (order == 0) {
        order = strcmp(first->target.directory, second->target.directory);
    }
    if (order == 0) {
        order = (first > second) - (first < second);
    }
    return order;
}

static int compare_indexes(const void *left, const void *right) {
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* Replaces each index of a node by the target's place in the model, and sorts every list without repeats. */
static void tidy_links(sr_links *links, const uint32_t *places) {
    SR_EACH(target, links->targets) {
        *target = places[*target];
    }
    SR_SORT(links->targets, compare_indexes);
    size_t kept = 0;
    SR_EACH(target, links->targets) {
        if (kept == 0 || links->targets.items[kept - 1] != *target) {
            links->targets.items[kept++] = *target;
        }
    }
    links->targets.count = kept;
    sr_strings_sort_unique(&links->libraries);
    sr_strings_sort_unique(&links->flags);
}

/* Gives the model the targets of the reached nodes, in their final order. */
static void move_targets(const sr_draft *draft, sr_model *model) {
    SR_VECTOR(const sr_draft_node *) order = {0};
    SR_EACH(index, draft->reached) {
        SR_PUSH(draft->arena, order, &draft->nodes[*index]);
    }
    SR_SORT(order, compare_nodes);
    uint32_t *places = SR_NEW_ARRAY(draft->arena, uint32_t, draft->recording->targets.count);
    SR_EACH(node, order) {
        places[*node - draft->nodes] = (uint32_t)model->targets.count;
        SR_PUSH(draft->arena, model->targets, (*node)->target);
    }
    SR_EACH(target, model->targets) {
        sr_strings_sort_unique(&target->aliases);
        tidy_links(&target->own, places);
        tidy_links(&target->interface, places);
    }
}

/* Each ExternalProject has a build tree of its own, which the model does not cover. Returns a warning that
   names those trees, or NULL if there are none. */
static const char *superbuild_warning(sr_arena *arena, const sr_recording *recording) {
    sr_buffer trees = {.arena = arena};
    size_t count = 0;
    SR_EACH(target, recording->targets) {
        const char *tree = sr_recorded_property(*target, "_EP_BINARY_DIR");
        if (*tree && ++count <= MOST_SHOWN_TREES) {
            sr_buffer_print(&trees, "\n  %s: %s", (*target)->name, sr_quote(arena, sr_quote_shell, tree));
        }
    }
    if (count == 0) {
        return NULL;
    }
    if (count > MOST_SHOWN_TREES) {
        sr_buffer_add(&trees, "\n  ...");
    }
    return sr_text_format(
        arena,
        SR_IMPORT_SUPERBUILD_WARNING
        "%zu external project%s (ExternalProject_Add), which only `apply` covers; to see the plan of "
        "one, build it once and give scorep-rules its own build tree:%s",
        count, sr_text_plural(count), sr_buffer_text(&trees));
}

static sr_strings warnings_of(const sr_draft *draft) {
    sr_arena *arena = draft->arena;
    sr_strings warnings = sr_map_keys(arena, &draft->warnings);
    if (warnings.count > MOST_WARNINGS) {
        warnings.items[MOST_WARNINGS - 1] = sr_text_format(arena, "%zu more links could not be worked out",
                                                           warnings.count - MOST_WARNINGS + 1);
        warnings.count = MOST_WARNINGS;
    }
    const char *superbuild = superbuild_warning(arena, draft->recording);
    if (superbuild) {
        SR_PUSH(arena, warnings, superbuild);
    } else if (draft->reached.count == 0) {
        SR_PUSH(arena, warnings, "the project builds no executable and no library");
    }
    return warnings;
}

sr_model sr_import_make_model(sr_arena *arena, const sr_recording *recording,
                              const sr_directory_values *variables, const sr_configuration *configuration) {
    sr_draft draft = {.arena = arena, .recording = recording, .configuration = configuration};
    create_nodes(&draft, variables);
    sr_draft_add_links(&draft);
    sr_draft_add_file_links(&draft);
    sr_draft_add_steps(&draft);
    sr_model model = {
        .config = configuration->name, .variables = variables->common, .warnings = warnings_of(&draft)};
    move_targets(&draft, &model);
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const sr_recorded_compiler *compiler = sr_map_get(&recording->compilers, sr_language_name(language));
        if (compiler) {
            model.compilers[language] = compiler->identity;
        }
    }
    return model;
}
