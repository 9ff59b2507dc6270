#include "runtime/cmake/import/build_tools.h"

#include <string.h>
#include <strings.h>

#include "runtime/cmake/tree/file_api.h"

/* A custom target. Its tools count only if it turns out to be needed. */
typedef struct {
    sr_strings prerequisites;
    sr_strings tools;
} utility;

/* Whether a custom command makes one of the target's sources. What lies in CMakeFiles is CMake's own doing:
   the objects of another target, or the stamp that every custom target has. */
static bool has_generated_source(const cJSON *target) {
    const cJSON *source = NULL;
    cJSON_ArrayForEach(source, sr_file_api_member(target, "sources")) {
        if (cJSON_IsTrue(sr_file_api_member(source, "isGenerated")) &&
            !strstr(sr_file_api_text(source, "path"), "CMakeFiles/")) {
            return true;
        }
    }
    return false;
}

/* Returns the element of the graph's list that the object's member `index` points to, or NULL. */
static const cJSON *follow_index(const cJSON *graph, const char *list, const cJSON *object,
                                 const char *index) {
    const cJSON *number = sr_file_api_member(object, index);
    if (!cJSON_IsNumber(number)) {
        return NULL;
    }
    return cJSON_GetArrayItem(sr_file_api_member(graph, list), number->valueint);
}

/* Whether the dependency comes from a COMMAND, and not from a link or from add_dependencies. */
static bool comes_from_command(const cJSON *target, const cJSON *dependency) {
    const cJSON *graph = sr_file_api_member(target, "backtraceGraph");
    const cJSON *node = follow_index(graph, "nodes", dependency, "backtrace");
    const char *command = cJSON_GetStringValue(follow_index(graph, "commands", node, "command"));
    return command && strncasecmp(command, "add_custom_", strlen("add_custom_")) == 0;
}

/* A dependency without a backtrace comes from DEPENDS. That names a tool where files are generated, and
   otherwise only gathers targets. The COMMAND of a compiled target that generates nothing is a step such as
   POST_BUILD, which copies programs more often than it runs them. */
static bool is_tool(const cJSON *target, const cJSON *dependency, bool generates, bool is_utility) {
    if (!sr_file_api_member(dependency, "backtrace")) {
        return generates;
    }
    return (generates || is_utility) && comes_from_command(target, dependency);
}

static void mark_all(sr_arena *arena, sr_map *set, sr_strings names) {
    SR_EACH(name, names) {
        sr_map_mark(arena, set, *name);
    }
}

void sr_build_tools_add(sr_build_tools *search, const cJSON *target) {
    sr_arena scratch = {0};
    bool is_utility = sr_text_equal(sr_file_api_text(target, "type"), "UTILITY");
    bool generates = has_generated_source(target);
    /* Only a custom target's lists are kept. Those of all compiled targets would be long in a deep graph. */
    sr_arena *arena = &scratch;
    if (is_utility) {
        arena = search->arena;
    }
    utility *found = SR_NEW(arena, utility);
    const cJSON *dependency = NULL;
    cJSON_ArrayForEach(dependency, sr_file_api_member(target, "dependencies")) {
        const char *id = sr_file_api_text(dependency, "id"); /* It is "NAME::@HASH". */
        const char *name = sr_text_slice(arena, id, strcspn(id, ":"));
        SR_PUSH(arena, found->prerequisites, name);
        if (is_tool(target, dependency, generates, is_utility)) {
            SR_PUSH(arena, found->tools, name);
        }
    }
    if (is_utility) {
        sr_map_set(search->arena, &search->utilities, sr_file_api_text(target, "name"), found);
    } else {
        mark_all(search->arena, &search->needed, found->prerequisites);
        mark_all(search->arena, &search->tools, found->tools);
    }
    sr_arena_free(&scratch);
}

sr_map sr_build_tools_finish(sr_build_tools *search) {
    /* The set grows during this loop, which so follows chains of custom targets. */
    for (size_t i = 0; i < search->needed.entries.count; i++) {
        const utility *needed = sr_map_get(&search->utilities, search->needed.entries.items[i].key);
        if (needed) {
            mark_all(search->arena, &search->needed, needed->prerequisites);
            mark_all(search->arena, &search->tools, needed->tools);
        }
    }
    return search->tools;
}
