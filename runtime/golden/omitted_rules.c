#include "runtime/golden/omitted_rules.h"

#include <sys/stat.h>

#include "runtime/golden/case_files.h"

/* These lead from site/tests/gpu to site, and from there to site/etc/rules. */
enum { LEAST_HEIGHT = 2, DEPTH_WITHOUT_RULES = 2 };

typedef struct {
    sr_arena *arena;
    const sr_session *session;
    /* Files that cannot be read are no concern of the case, so nobody sees these. */
    sr_diagnostics *unreported;
} finder;

/* Returns whether a --rules was given, on the command line or in the case's options. */
static bool names_rules(const sr_request *request, const char *folder) {
    SR_EACH(rules, request->rules) {
        if (!rules->is_text && !sr_text_equal(rules->argument, folder)) {
            return true;
        }
    }
    return false;
}

static bool has_no_rules(const sr_session *session) {
    return session->request->rules.count == 0;
}

/* Comparing the texts also recognises a copy of a shipped file. */
static bool is_loaded(const finder *state, const sr_source *source) {
    SR_EACH(file, state->session->layers.files) {
        if (sr_text_equal(file->source->text, source->text)) {
            return true;
        }
    }
    return false;
}

/* Returns the first rules file in the folder itself that the session has not loaded, or NULL. */
static const char *find_in_folder(const finder *state, const char *folder) {
    sr_strings paths = sr_layers_expand(folder, state->unreported);
    SR_EACH(path, paths) {
        const sr_source *source =
            sr_source_read(state->arena, *path, SR_FILE_FOUND, SR_MAX_RULES_BYTES, state->unreported);
        if (source && !is_loaded(state, source)) {
            return *path;
        }
    }
    return NULL;
}

/* The rules in a case or a project are that one's own. */
static bool holds_an_input(sr_arena *arena, const char *folder) {
    return sr_file_exists(sr_path_join(arena, folder, SR_CASE_MODEL_FILE)) ||
           sr_file_exists(sr_path_join(arena, folder, SR_CASE_PROJECT_FILE));
}

/* Looks in the subfolders, down to `depth` levels. */
static const char *find_in_subfolders(const finder *state, const char *folder, size_t depth) {
    sr_strings names = {0};
    if (depth > 0) {
        sr_file_list(state->arena, folder, &names);
    }
    SR_EACH(name, names) {
        const char *path = sr_path_join(state->arena, folder, *name);
        if (**name == '.' || !sr_file_is_directory(path) || holds_an_input(state->arena, path)) {
            continue;
        }
        const char *found = find_in_folder(state, path);
        if (!found) {
            found = find_in_subfolders(state, path, depth - 1);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* In a folder such as /tmp, things that lie side by side have nothing to do with each other. */
static bool is_everyones(const char *folder) {
    struct stat status;
    return sr_text_equal(folder, "/") || (stat(folder, &status) == 0 && (status.st_mode & S_ISVTX));
}

/* Looks in the folders above the case, and in their subfolders. It goes as far up as the user seems to be at
   home, which is to the current folder or to the parent of the `searched` one, and at least LEAST_HEIGHT. A
   case that has rules of its own may well need no others, so fewer subfolders count for it. */
static const char *find_above(const finder *state, const char *folder, const char *searched) {
    sr_arena *arena = state->arena;
    const char *current = sr_path_resolve(arena, ".");
    const char *top = sr_path_resolve(arena, sr_path_join(arena, searched, ".."));
    const char *above = sr_path_resolve(arena, folder);
    for (size_t height = 1; current && top && above && !sr_text_equal(above, "/"); height++) {
        above = sr_path_parent(arena, above);
        bool is_at_home = sr_path_is_under(above, current) || sr_path_is_under(above, top);
        if (!is_at_home && (height > LEAST_HEIGHT || is_everyones(above))) {
            break;
        }
        const char *found = find_in_folder(state, above);
        /* Rules files right above a case are the ones that it is about. If it has them, nothing is missing.
         */
        if (found || sr_layers_expand(above, state->unreported).count > 0) {
            return found;
        }
        if (has_no_rules(state->session) && !is_everyones(above)) {
            found = find_in_subfolders(state, above, DEPTH_WITHOUT_RULES);
        } else if (is_at_home) {
            found = find_in_subfolders(state, above, 1);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Looks among the site's and the user's rules, which any other command would load. */
static const char *find_on_machine(const finder *state) {
    sr_request request = {0};
    sr_session plain = {.arena = state->arena, .diagnostics = state->unreported, .request = &request};
    sr_session_list_layers(&plain);
    SR_EACH(file, plain.layers.files) {
        if (!is_loaded(state, file->source)) {
            return file->source->name;
        }
    }
    return NULL;
}

const char *sr_omitted_rules_find(sr_nearby_rules *nearby, const sr_session *session, const char *folder,
                                  const char *searched) {
    if (names_rules(session->request, folder)) {
        return NULL;
    }
    sr_diagnostics unreported = {.arena = session->arena};
    finder state = {.arena = session->arena, .session = session, .unreported = &unreported};
    const char *key = sr_text_format(session->arena, "%d %s\n%s", has_no_rules(session), searched,
                                     sr_path_parent(session->arena, folder));
    if (!sr_map_find(&nearby->by_parent, key)) {
        const char *above = find_above(&state, folder, searched);
        if (above) {
            above = sr_text_copy(nearby->arena, above);
        }
        sr_map_set(nearby->arena, &nearby->by_parent, key, above);
    }
    const char *found = sr_map_get(&nearby->by_parent, key);
    /* A user on a machine with site rules may well have cases that bring all their rules along. */
    if (!found && has_no_rules(session)) {
        found = find_on_machine(&state);
    }
    return found;
}

const char *sr_omitted_rules_find_empty(const sr_session *session) {
    sr_diagnostics unreported = {.arena = session->arena};
    SR_EACH(rules, session->request->rules) {
        if (rules->is_text) {
            continue;
        }
        const char *path = rules->argument;
        if (rules->directory) {
            path = sr_path_join(session->arena, rules->directory, path);
        }
        if (sr_layers_expand(path, &unreported).count == 0) {
            return path;
        }
    }
    return NULL;
}
