#include "runtime/session/candidate_walk.h"

#include <sys/stat.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/scorep/search.h"

sr_installation *sr_session_read_candidate(const sr_session *session, sr_place place) {
    const sr_program *program = session->program;
    place.answers = session->request->scorep_answers;
    return sr_installation_read(place, &program->components, &program->compiler_tables, session->diagnostics);
}

/* Returns the entry's glob, or NULL if it holds an environment variable that is unset or empty. Such an entry
   is left out, because the rest of its path would name something else. */
static const char *fill_in_glob(const sr_session *session, const sr_catalogue_entry *entry) {
    sr_buffer glob = {.arena = session->arena};
    SR_EACH(piece, entry->pieces) {
        if (!piece->is_environment) {
            sr_buffer_add(&glob, piece->text);
            continue;
        }
        const char *value = sr_plan_request_environment(&session->request->plan, piece->text);
        if (!value || !*value) {
            return NULL;
        }
        sr_buffer_add(&glob, sr_catalogue_escape(session->arena, value));
    }
    return sr_buffer_text(&glob);
}

static sr_catalogue_globs fill_in_catalogue(const sr_session *session) {
    sr_catalogue_globs catalogue = {0};
    SR_EACH(entry, session->program->catalogue) {
        const char *glob = fill_in_glob(session, entry);
        if (glob) {
            SR_PUSH(session->arena, catalogue,
                    (sr_catalogue_glob){.glob = glob, .module = entry->module, .span = entry->span});
        }
    }
    return catalogue;
}

/* Adds a path that exists. A folder that is no installation stands for the saved summaries in it, if any. */
static void add_given_path(sr_candidate_walk *walk, const char *path) {
    sr_arena *arena = walk->session->arena;
    sr_places summaries = {0};
    if (sr_file_is_directory(path) && !sr_search_config_program(arena, path)) {
        summaries = sr_catalogue_list_summaries(arena, path);
    }
    SR_EACH(summary, summaries) {
        SR_PUSH(arena, walk->places, *summary);
    }
    if (summaries.count == 0) {
        SR_PUSH(arena, walk->places, (sr_place){.path = path});
    }
}

/* Adds what one --scorep names: a path or, if there is no such file, a module of the catalogue. */
static bool add_given_place(sr_candidate_walk *walk, const char *given) {
    sr_arena *arena = walk->session->arena;
    if (sr_file_exists(given)) {
        add_given_path(walk, given);
        return true;
    }
    size_t count_before = walk->places.count;
    sr_strings modules = {0};
    SR_EACH(entry, walk->catalogue) {
        sr_places places = sr_catalogue_search(arena, entry);
        SR_EACH(place, places) {
            if (sr_text_equal(place->module, given)) {
                SR_PUSH(arena, walk->places, *place);
            } else if (place->module) {
                SR_PUSH(arena, modules, place->module);
            }
        }
    }
    if (walk->places.count > count_before) {
        return true;
    }
    if (modules.count == 0) {
        return sr_fail(walk->session->diagnostics, "--scorep names '%s', which does not exist", given);
    }
    return sr_fail(walk->session->diagnostics,
                   "--scorep names '%s', which does not exist and is no module of the catalogue%s", given,
                   sr_suggest_hint(arena, given, modules));
}

bool sr_candidate_walk_start(sr_candidate_walk *walk, const sr_session *session) {
    *walk = (sr_candidate_walk){.session = session,
                                .catalogue = fill_in_catalogue(session),
                                .empty_notes = {.arena = session->arena}};
    sr_strings given = session->request->scorep;
    if (given.count == 0) {
        sr_strings prefixes = {0};
        SR_EACH(place, session->request->offered_earlier) {
            if (sr_file_exists(*place)) {
                SR_PUSH(session->arena, prefixes, *place);
            }
        }
        sr_strings_append(session->arena, &prefixes, sr_search_environment(session->diagnostics));
        SR_EACH(prefix, prefixes) {
            SR_PUSH(session->arena, walk->places, (sr_place){.path = *prefix});
        }
        return true;
    }
    walk->next_entry = walk->catalogue.count;
    if (sr_strings_have(given, "none")) {
        if (given.count > 1) {
            return sr_fail(session->diagnostics, "'--scorep none' cannot stand beside another --scorep");
        }
        return true;
    }
    SR_EACH(place, given) {
        if (!add_given_place(walk, *place)) {
            return false;
        }
    }
    return true;
}

/* Adds the matches of the next entry that hold a Score-P. The others are passed over without a word, since a
   folder of installations often has a README or modulefiles too. */
static void expand_next_entry(sr_candidate_walk *walk) {
    sr_arena *arena = walk->session->arena;
    const sr_catalogue_glob *entry = &walk->catalogue.items[walk->next_entry++];
    size_t count_before = walk->places.count;
    sr_places places = sr_catalogue_search(arena, entry);
    SR_EACH(place, places) {
        if (sr_search_is_prefix(arena, place->path)) {
            SR_PUSH(arena, walk->places, *place);
        }
    }
    if (walk->places.count == count_before) {
        sr_diagnose_at(&walk->empty_notes, SR_NOTE, entry->span,
                       "no folder that matches %s has a bin/scorep-config", entry->glob);
    }
}

/* Returns whether no earlier place is the same file or folder. */
static bool is_new(sr_candidate_walk *walk, const sr_place *place) {
    sr_arena *arena = walk->session->arena;
    struct stat status;
    if (stat(place->path, &status) != 0) {
        return true;
    }
    const char *key = sr_text_format(arena, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return sr_map_mark(arena, &walk->seen_places, key);
}

static bool is_over(const sr_candidate_walk *walk) {
    return walk->next_place == walk->places.count && walk->next_entry == walk->catalogue.count;
}

sr_installation *sr_candidate_walk_next(sr_candidate_walk *walk) {
    const sr_session *session = walk->session;
    while (!is_over(walk)) {
        if (walk->next_place == walk->places.count) {
            expand_next_entry(walk);
            continue;
        }
        sr_place place = walk->places.items[walk->next_place++];
        if (!is_new(walk, &place)) {
            continue;
        }
        walk->tried++;
        sr_installation *installation = sr_session_read_candidate(session, place);
        /* A program of an installation, or a wrapper of it, shows only now which one it belongs to. */
        if (installation && (installation->saved_summary || sr_map_mark(session->arena, &walk->seen_programs,
                                                                        installation->scorep_program))) {
            return installation;
        }
    }
    return NULL;
}

void sr_candidate_walk_name_module(const sr_candidate_walk *walk, sr_installation *installation) {
    if (!installation->module) {
        installation->module = sr_catalogue_find_module(walk->session->arena, walk->catalogue, installation);
    }
}
