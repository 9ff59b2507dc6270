#include "runtime/scorep/catalogue_search.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/domain/catalogue.h"
#include "lang/support/file.h"

static int compare_highest_first(const void *left, const void *right) {
    return strverscmp(((const sr_place *)right)->path, ((const sr_place *)left)->path);
}

/* Returns the glob without the slashes at its end, which no prefix has. */
static const char *without_final_slashes(sr_arena *arena, const char *glob) {
    size_t length = strlen(glob);
    while (length > 1 && glob[length - 1] == '/') {
        length--;
    }
    return sr_text_slice(arena, glob, length);
}

static const char *module_for(sr_arena *arena, const sr_catalogue_glob *entry, const char *path) {
    if (!entry->module) {
        return NULL;
    }
    return sr_catalogue_name_module(arena, without_final_slashes(arena, entry->glob), entry->module, path);
}

/* Returns whether the path is a link to one of its neighbours, as "latest" is. */
static bool is_second_name(sr_arena *arena, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISLNK(status.st_mode)) {
        return false;
    }
    const char *real_path = sr_path_resolve(arena, path);
    return real_path && sr_text_equal(sr_path_parent(arena, real_path),
                                      sr_path_resolve(arena, sr_path_parent(arena, path)));
}

/* A second name has no version to be sorted by, and often no module, so the folder's own name goes first. */
static sr_places put_second_names_last(sr_arena *arena, sr_places places) {
    sr_places ordered = {0};
    sr_places second_names = {0};
    SR_EACH(place, places) {
        if (is_second_name(arena, place->path)) {
            SR_PUSH(arena, second_names, *place);
        } else {
            SR_PUSH(arena, ordered, *place);
        }
    }
    SR_EACH(place, second_names) {
        SR_PUSH(arena, ordered, *place);
    }
    return ordered;
}

sr_places sr_catalogue_search(sr_arena *arena, const sr_catalogue_glob *entry) {
    sr_places places = {0};
    glob_t found = {0};
    if (glob(without_final_slashes(arena, entry->glob), GLOB_NOSORT, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            const char *path = sr_text_copy(arena, found.gl_pathv[i]);
            SR_PUSH(
                arena, places,
                (sr_place){.path = path, .module = module_for(arena, entry, path), .is_catalogued = true});
        }
    }
    globfree(&found);
    SR_SORT(places, compare_highest_first);
    return put_second_names_last(arena, places);
}

sr_places sr_catalogue_list_summaries(sr_arena *arena, const char *folder) {
    static const char suffix[] = ".txt";
    sr_strings names = {0};
    sr_file_list(arena, folder, &names);
    sr_places places = {0};
    SR_EACH(name, names) {
        if (**name != '.' && sr_text_ends(*name, suffix)) {
            const char *stem = sr_text_slice(arena, *name, strlen(*name) - strlen(suffix));
            SR_PUSH(arena, places, (sr_place){.path = sr_path_join(arena, folder, stem)});
        }
    }
    SR_SORT(places, compare_highest_first);
    SR_EACH(place, places) {
        place->path = sr_text_format(arena, "%s%s", place->path, suffix);
    }
    return places;
}

const char *sr_catalogue_find_module(sr_arena *arena, sr_catalogue_globs catalogue,
                                     const sr_installation *installation) {
    SR_EACH(entry, catalogue) {
        const char *module = module_for(arena, entry, installation->prefix);
        if (module) {
            return module;
        }
    }
    if (installation->saved_summary) {
        return NULL;
    }
    /* The catalogue may reach the prefix through a link or through "..". */
    const char *prefix = sr_path_resolve(arena, installation->prefix);
    SR_EACH(entry, catalogue) {
        sr_places places = sr_catalogue_search(arena, entry);
        SR_EACH(place, places) {
            if (place->module && prefix && sr_text_equal(sr_path_resolve(arena, place->path), prefix)) {
                return place->module;
            }
        }
    }
    return NULL;
}
