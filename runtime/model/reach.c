#include "runtime/model/reach.h"

#include <string.h>
#include <strings.h>

/* Where a search starts: the vertices, and beside each the text that matched there. */
typedef struct {
    sr_arena *arena;
    sr_indexes vertices;
    sr_strings texts;
} matches;

static void post(sr_arena *arena, sr_map *map, const char *text, uint32_t vertex) {
    sr_indexes *vertices = SR_MAP_OBTAIN(arena, map, text, sr_indexes);
    if (vertices->count == 0 || vertices->items[vertices->count - 1] != vertex) {
        SR_PUSH(arena, *vertices, vertex);
    }
}

static void post_all(sr_arena *arena, sr_map *map, sr_strings texts, uint32_t vertex) {
    SR_EACH(text, texts) {
        post(arena, map, *text, vertex);
    }
}

static void post_links(sr_arena *arena, sr_reach_index *index, const sr_links *links, uint32_t vertex) {
    post_all(arena, &index->flags, links->flags, vertex);
    post_all(arena, &index->library_paths, links->libraries, vertex);
    SR_EACH(library, links->libraries) {
        post(arena, &index->libraries, sr_library_name(arena, *library), vertex);
    }
}

static void post_step(sr_arena *arena, sr_reach_index *index, const sr_step *step, uint32_t vertex) {
    post_all(arena, &index->flags, step->flags, vertex);
    post_all(arena, &index->inherited_flags, step->inherited_flags, vertex);
}

sr_reach_index sr_reach_build(sr_arena *arena, const sr_graph *graph) {
    sr_reach_index index = {.graph = graph};
    for (uint32_t i = 0; i < graph->model->targets.count; i++) {
        const sr_target *target = &graph->model->targets.items[i];
        post(arena, &index.names, target->name, sr_vertex_used(i));
        post_all(arena, &index.names, target->aliases, sr_vertex_used(i));
        post_links(arena, &index, &target->own, sr_vertex_built(i));
        SR_EACH(step, target->compiles) {
            post_step(arena, &index, step, sr_vertex_built(i));
        }
        post_step(arena, &index, &target->link, sr_vertex_built(i));
        post_links(arena, &index, &target->interface, sr_vertex_used(i));
    }
    return index;
}

static void take(matches *found, const sr_map_entry *entry) {
    SR_EACH(vertex, *(const sr_indexes *)entry->value) {
        SR_PUSH(found->arena, found->vertices, *vertex);
        SR_PUSH(found->arena, found->texts, entry->key);
    }
}

static bool is_literal(const char *glob) {
    return !strpbrk(glob, "*?[\\");
}

static void match(matches *found, const sr_map *map, const char *glob) {
    if (is_literal(glob)) {
        const sr_map_entry *entry = sr_map_find(map, glob);
        if (entry) {
            take(found, entry);
        }
        return;
    }
    SR_EACH(entry, map->entries) {
        if (sr_text_like(entry->key, glob)) {
            take(found, entry);
        }
    }
}

static matches find_matches(sr_arena *arena, const sr_reach_index *index, const sr_search *search) {
    matches found = {.arena = arena};
    SR_EACH(glob, search->globs) {
        if (search->reach == SR_REACH_TARGET) {
            match(&found, &index->names, *glob);
        } else if (search->reach == SR_REACH_FLAG) {
            match(&found, &index->flags, *glob);
        } else if (strchr(*glob, '/') && !is_literal(*glob)) {
            match(&found, &index->library_paths, *glob);
        } else {
            const char *name = sr_library_name(arena, *glob);
            match(&found, &index->libraries, name);
            if (name == *glob && sr_text_starts(name, "lib")) {
                match(&found, &index->libraries, name + strlen("lib"));
            }
        }
    }
    /* An inherited flag counts through the target that supplies it. Where no path is barred, any will do. */
    for (size_t i = 0; search->reach == SR_REACH_FLAG && search->via.count == 0 && i < search->globs.count;
         i++) {
        match(&found, &index->inherited_flags, search->globs.items[i]);
    }
    return found;
}

static const bool *find_blocked(sr_arena *arena, const sr_reach_index *index, const sr_search *search) {
    matches found = find_matches(arena, index, &(sr_search){.reach = SR_REACH_TARGET, .globs = search->via});
    bool *blocked = found.vertices.count ? SR_NEW_ARRAY(arena, bool, index->graph->up.vertex_count) : NULL;
    for (size_t i = 0; i < found.vertices.count; i++) {
        blocked[found.vertices.items[i]] = true;
    }
    return blocked;
}

static const bool *mark_direct(sr_arena *arena, const sr_graph *graph, sr_reach reach, sr_indexes vertices) {
    bool *marks = SR_NEW_ARRAY(arena, bool, graph->model->targets.count);
    SR_EACH(vertex, vertices) {
        sr_indexes holders = reach == SR_REACH_TARGET ? sr_digraph_neighbours(&graph->up, *vertex)
                                                      : (sr_indexes){vertex, 1, 1};
        SR_EACH(holder, holders) {
            marks[sr_vertex_target(*holder)] |= *holder == sr_vertex_built(sr_vertex_target(*holder));
        }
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
        marks =
            sr_graph_mark(arena, &index->graph->up, found.vertices, find_blocked(&scratch, index, search));
    }
    sr_arena_free(&scratch);
    return marks;
}

const char *sr_reach_path(sr_arena *arena, const sr_reach_index *index, const sr_search *search,
                          uint32_t target) {
    matches found = find_matches(arena, index, search);
    const uint32_t *toward =
        sr_digraph_search(arena, &index->graph->up, found.vertices, find_blocked(arena, index, search), NULL);
    uint32_t end = sr_vertex_built(target);
    if (toward[end] == SR_NO_VERTEX) {
        return NULL;
    }
    const char *path = sr_graph_follow(arena, index->graph, toward, end);
    while (toward[end] != end) {
        end = toward[end];
    }
    for (size_t i = 0; i < found.vertices.count; i++) {
        if (found.vertices.items[i] == end &&
            !sr_text_ends(path, sr_text_format(arena, " %s", found.texts.items[i]))) {
            static const char *const joints[] = {
                [SR_REACH_TARGET] = ", also called", [SR_REACH_LIBRARY] = " links", [SR_REACH_FLAG] = " has"};
            return sr_text_format(arena, "%s%s %s", path, joints[search->reach], found.texts.items[i]);
        }
    }
    return path;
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
    return flag ? flag : first_match(step->inherited_flags, globs);
}
