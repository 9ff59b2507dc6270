#include "runtime/scorep/search.h"

#include <stdlib.h>

#include "lang/support/file.h"
#include "lang/support/map.h"

static const char config_name[] = "scorep-config";

/* Returns the path of the scorep-config that is directly in the folder, or NULL. */
static const char *config_in(sr_arena *arena, const char *folder) {
    const char *path = sr_path_join(arena, folder, config_name);
    if (!sr_file_exists(path)) {
        return NULL;
    }
    return path;
}

/* Follows a link such as one from a shared bin folder into the installation. A link to a file of another name
   is not followed, because that program may behave by the name that it is called with. */
static const char *follow_link(sr_arena *arena, const char *config) {
    const char *target = sr_path_resolve(arena, config);
    if (target && sr_text_equal(sr_path_name(target), config_name)) {
        return target;
    }
    return config;
}

const char *sr_search_config_program(sr_arena *arena, const char *place) {
    const char *folder = sr_path_resolve(arena, place);
    if (!folder) {
        return NULL;
    }
    const char *config = NULL;
    if (sr_file_is_directory(folder)) {
        config = config_in(arena, sr_path_join(arena, folder, "bin"));
    } else {
        folder = sr_path_parent(arena, folder);
    }
    if (!config) {
        config = config_in(arena, folder);
    }
    if (!config) {
        return NULL;
    }
    return follow_link(arena, config);
}

bool sr_search_is_prefix(sr_arena *arena, const char *path) {
    return config_in(arena, sr_path_join(arena, path, "bin")) != NULL;
}

typedef struct {
    sr_strings prefixes;
    sr_map config_programs; /* Its keys are the scorep-config of each prefix, to recognise repeats. */
} found_installations;

/* Adds the installation at a place, unless it has been added. Returns false if the place holds none. */
static bool add_place(sr_arena *arena, found_installations *found, const char *place) {
    const char *config = sr_search_config_program(arena, place);
    if (!config) {
        return false;
    }
    if (sr_map_mark(arena, &found->config_programs, config)) {
        const char *prefix = sr_path_parent(arena, config);
        if (sr_text_equal(sr_path_name(prefix), "bin")) {
            prefix = sr_path_parent(arena, prefix);
        }
        SR_PUSH(arena, found->prefixes, prefix);
    }
    return true;
}

/* Adds the places in a variable that exists only to name Score-P, so that any other place is a mistake. */
static void add_roots(found_installations *found, const char *variable, sr_diagnostics *diagnostics) {
    sr_strings roots = sr_text_split(diagnostics->arena, getenv(variable), ":;");
    SR_EACH(root, roots) {
        if (!add_place(diagnostics->arena, found, *root)) {
            sr_diagnose(diagnostics, SR_WARNING, "%s names '%s', which has no bin/%s", variable, *root,
                        config_name);
        }
    }
}

sr_strings sr_search_environment(sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    found_installations found = {0};
    add_roots(&found, "ScoreP_ROOT", diagnostics);
    add_roots(&found, "SCOREP_ROOT", diagnostics);
    sr_strings prefixes = sr_text_split(arena, getenv("CMAKE_PREFIX_PATH"), ":;");
    SR_EACH(prefix, prefixes) {
        add_place(arena, &found, *prefix);
    }
    sr_strings folders = sr_text_split(arena, getenv("PATH"), ":");
    SR_EACH(folder, folders) {
        if (config_in(arena, *folder)) {
            add_place(arena, &found, *folder);
        }
    }
    return found.prefixes;
}
