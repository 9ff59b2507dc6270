#include "runtime/query/reach.h"

#include <string.h>
#include <strings.h>

/* Where a search starts: the vertices, and beside each the text that matched there, and the glob. */
typedef struct {
    sr_arena *arena;
    sr_indexes vertices;
    sr_strings texts;
    sr_indexes globs;
    uint32_t current_glob; /* The index of the glob that is being matched. */
} matches;

/* Records that the vertex holds the text. Its texts mostly come in a row, so few are recorded twice. */
static void index_text(sr_arena *arena, sr_map *map, const char *text, uint32_t vertex) {
    sr_indexes *vertices = SR_MAP_OBTAIN(arena, map, text, sr_indexes);
    if (vertices->count == 0 || vertices->items[vertices->count - 1] != vertex) {
        SR_PUSH(arena, *vertices, vertex);
    }
}

static void index_texts(sr_arena *arena, sr_map *map, sr_strings texts, uint32_t vertex) {
    SR_EACH(text, texts) {
        index_text(arena, map, *text, vertex);
    }
}

static void index_links(sr_arena *arena, sr_reach_index *index, const sr_links *links, uint32_t vertex) {
    index_texts(arena, &index->flags, links->flags, vertex);
    index_texts(arena, &index->library_paths, links->libraries, vertex);
    SR_EACH(library, links->libraries) {
        index_text(arena, &index->libraries, sr_library_name(arena, *library), vertex);
    }
}

static void index_step(sr_arena *arena, sr_reach_index *index, const sr_step *step, uint32_t vertex) {
    index_texts(arena, &index->flags, step->flags, vertex);
    index_texts(arena, &index->inherited_flags, step->inherited_flags, vertex);
}

sr_reach_index sr_reach_build(sr_arena *arena, const sr_link_graph *graph) {
    sr_reach_index index = {.graph = graph};
    for (uint32_t i = 0; i < graph->model->targets.count; i++) {
        const sr_target *target = &graph->model->targets.items[i];
        index_text(arena, &index.names, target->name, sr_vertex_used(i));
        index_texts(arena, &index.names, target->aliases, sr_vertex_used(i));
        index_links(arena, &index, &target->own, sr_vertex_built(i));
        SR_EACH(step, target->compiles) {
            index_step(arena, &index, step, sr_vertex_built(i));
        }
        index_step(arena, &index, &target->link, sr_vertex_built(i));
        index_links(arena, &index, &target->interface, sr_vertex_used(i));
    }
    return index;
}

static void add_matches(matches *found, const sr_map_entry *entry) {
    SR_EACH(vertex, *(const sr_indexes *)entry->value) {
        SR_PUSH(found->arena, found->vertices, *vertex);
        SR_PUSH(found->arena, found->texts, entry->key);
        SR_PUSH(found->arena, found->globs, found->current_glob);
    }
}

static bool is_literal(const char *glob) {
    return !strpbrk(glob, "*?[\\");
}

static void match_glob(matches *found, const sr_map *map, const char *glob) {
    if (is_literal(glob)) {
        const sr_map_entry *entry = sr_map_find(map, glob);
        if (entry) {
            add_matches(found, entry);
        }
        return;
    }
    SR_EACH(entry, map->entries) {
        if (sr_text_like(entry->key, glob)) {
            add_matches(found, entry);
        }
    }
}

/* A glob with a slash is matched against the paths of libraries. Anything else is taken for a name, which
   may be written as "mpi", "-lmpi", "libmpi", "libmpi.so" or "/usr/lib/libmpi.so". */
static void match_library(matches *found, const sr_reach_index *index, const char *glob) {
    if (strchr(glob, '/') && !is_literal(glob)) {
        match_glob(found, &index->library_paths, glob);
        return;
    }
    const char *name = sr_library_name(found->arena, glob);
    match_glob(found, &index->libraries, name);
    if (name == glob && sr_text_starts(name, "lib")) {
        match_glob(found, &index->libraries, name + strlen("lib"));
    }
}

static matches find_matches(sr_arena *arena, const sr_reach_index *index, const sr_search *search) {
    matches found = {.arena = arena};
    SR_EACH(glob, search->globs) {
        found.current_glob = (uint32_t)(glob - search->globs.items);
        switch (search->reach) {
        case SR_REACH_TARGET: match_glob(&found, &index->names, *glob); break;
        case SR_REACH_LIBRARY: match_library(&found, index, *glob); break;
        case SR_REACH_FLAG: match_glob(&found, &index->flags, *glob); break;
        default: break; /* The others are for runtime/evidence. */
        }
    }
    /* An inherited flag is found at the target that supplies it, so that `except via` can rule it out.
       Without `except via`, the step that has inherited it counts as well. */
    if (search->reach == SR_REACH_FLAG && search->via.count == 0) {
        SR_EACH(glob, search->globs) {
            found.current_glob = (uint32_t)(glob - search->globs.items);
            match_glob(&found, &index->inherited_flags, *glob);
        }
    }
    return found;
}

/* Returns, by vertex, whether the search's `except via` keeps it out, or NULL if it keeps none out. */
static const bool *find_blocked(sr_arena *arena, const sr_reach_index *index, const sr_search *search) {
    matches found = find_matches(arena, index, &(sr_search){.reach = SR_REACH_TARGET, .globs = search->via});
    if (found.vertices.count == 0) {
        return NULL;
    }
    bool *blocked = SR_NEW_ARRAY(arena, bool, index->graph->up.vertex_count);
    SR_EACH(vertex, found.vertices) {
        blocked[*vertex] = true;
    }
    return blocked;
}

/* Marks the targets whose built vertex is among the `vertices`. */
static void mark_built_vertices(bool *marks, sr_indexes vertices) {
    for (size_t i = 0; i < vertices.count; i++) {
        if (sr_vertex_is_built(vertices.items[i])) {
            marks[sr_vertex_target(vertices.items[i])] = true;
        }
    }
}

/* Answers a `direct` search: it marks the targets that link a matching target, or hold the match
   themselves. */
static const bool *mark_direct(sr_arena *arena, const sr_link_graph *graph, sr_reach reach,
                               sr_indexes matched) {
    bool *marks = SR_NEW_ARRAY(arena, bool, graph->model->targets.count);
    if (reach == SR_REACH_TARGET) {
        SR_EACH(vertex, matched) {
            mark_built_vertices(marks, sr_digraph_neighbours(&graph->up, *vertex));
        }
    } else {
        mark_built_vertices(marks, matched);
    }
    return marks;
}

const bool *sr_reach_find(sr_arena *arena, const sr_reach_index *index, const sr_search *search) {
    sr_arena scratch = {0};
    matches found = find_matches(&scratch, index, search);
    const bool *marks = NULL;
    if (found.vertices.count > 0 && search->direct) {
        marks = mark_direct(arena, index->graph, search->reach, found.vertices);
    } else if (found.vertices.count > 0) {
        marks = sr_link_graph_mark(arena, &index->graph->up, found.vertices,
                                   find_blocked(&scratch, index, search));
    }
    sr_arena_free(&scratch);
    return marks;
}

/* Returns the index of the first glob of `via` that matches a target on the route from `start`, or else the
   number of these globs. */
static size_t find_excluding_glob(sr_arena *arena, const sr_reach_index *index, sr_strings via,
                                  const uint32_t *found_from, uint32_t start) {
    bool *is_on_route = SR_NEW_ARRAY(arena, bool, index->graph->up.vertex_count);
    for (uint32_t vertex = start; !is_on_route[vertex]; vertex = found_from[vertex]) {
        is_on_route[vertex] = true;
    }
    matches found = find_matches(arena, index, &(sr_search){.reach = SR_REACH_TARGET, .globs = via});
    for (size_t i = 0; i < found.vertices.count; i++) {
        if (is_on_route[found.vertices.items[i]]) {
            return found.globs.items[i];
        }
    }
    return via.count;
}

/* Returns the shortest way of a search. Its `via` is an index into `lifted_via`. */
static sr_reach_way find_way(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                             uint32_t target, sr_strings lifted_via) {
    static const char *const relations[] = {
        [SR_REACH_TARGET] = ", also called", [SR_REACH_LIBRARY] = " links", [SR_REACH_FLAG] = " has"};
    matches found = find_matches(arena, index, search);
    const uint32_t *found_from =
        sr_digraph_search(arena, &index->graph->up, found.vertices, find_blocked(arena, index, search), NULL);
    uint32_t start = sr_vertex_built(target);
    if (found_from[start] == SR_NO_VERTEX) {
        return (sr_reach_way){0};
    }
    const char *path = sr_link_graph_describe_route(arena, index->graph, found_from, start);
    sr_reach_way way = {.text = path,
                        .via = find_excluding_glob(arena, index, lifted_via, found_from, start)};
    uint32_t end = start;
    while (found_from[end] != end) {
        end = found_from[end];
    }
    /* What matched at the end is added, unless it is the name that the path ends in. */
    for (size_t i = 0; i < found.vertices.count; i++) {
        if (found.vertices.items[i] != end) {
            continue;
        }
        const char *text = found.texts.items[i];
        way.glob = found.globs.items[i];
        if (!sr_text_ends(path, sr_text_format(arena, " %s", text))) {
            way.text = sr_text_format(arena, "%s%s %s", path, relations[search->reach], text);
            break;
        }
    }
    return way;
}

sr_reach_way sr_reach_find_way(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                               uint32_t target) {
    return find_way(arena, index, search, target, (sr_strings){0});
}

sr_reach_way sr_reach_find_excluded_way(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                                        uint32_t target) {
    sr_search without_via = *search;
    without_via.via = (sr_strings){0};
    return find_way(arena, index, &without_via, target, search->via);
}

const char *sr_reach_lookalike(sr_arena *arena, const sr_reach_index *index, const char *name) {
    if (!is_literal(name) || sr_map_find(&index->names, name)) {
        return NULL;
    }
    if (sr_map_find(&index->libraries, name)) {
        return sr_text_format(arena, "'%s' is no target here, but an outside library; write 'library %s'",
                              name, name);
    }
    SR_EACH(entry, index->names.entries) {
        if (strcasecmp(entry->key, name) == 0) {
            return sr_text_format(arena, "there is no target '%s'; did you mean '%s'?", name, entry->key);
        }
    }
    return NULL;
}

static const char *first_match(sr_strings flags, sr_strings globs) {
    SR_EACH(flag, flags) {
        SR_EACH(glob, globs) {
            if (sr_text_like(*flag, *glob)) {
                return *flag;
            }
        }
    }
    return NULL;
}

const char *sr_reach_step_flag(const sr_step *step, sr_strings globs) {
    const char *flag = first_match(step->flags, globs);
    if (flag) {
        return flag;
    }
    return first_match(step->inherited_flags, globs);
}
