/* Where rules come from. From the lowest layer to the highest, they are the shipped rules, the site's, the
   user's, the project's, and those of the command line. */
#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/session/session.h"
#include "runtime/session/short_forms.h"
#include "runtime/system/embedded.h"

/* CMakeLists.txt compiles the files of stdrules/ into these arrays. */
extern const sr_embedded_file sr_detection_rules[];
extern const sr_embedded_file sr_installation_rules[];
extern const sr_embedded_file sr_evidence_rules[];

static void add_embedded_layer(sr_layers *layers, const sr_embedded_file *files) {
    sr_layers_open(layers, "shipped");
    for (const sr_embedded_file *file = files; file->name; file++) {
        sr_layers_add_text(layers, file->name, file->text, NULL);
    }
}

static void add_shipped_layers(sr_session *session) {
    sr_layers *layers = &session->layers;
    layers->next.shipped = true;
    layers->next.rules_left_out = session->request->no_std;
    add_embedded_layer(layers, sr_detection_rules);
    add_embedded_layer(layers, sr_installation_rules);
    add_embedded_layer(layers, sr_evidence_rules);
    layers->next.shipped = false;
    layers->next.rules_left_out = false;
}

/* Adds a file or a folder as a layer, unless the path is NULL or leads to nothing. */
static void add_optional_layer(sr_layers *layers, const char *kind, const char *path, sr_file_origin origin) {
    if (path && sr_file_exists(path)) {
        sr_layers_open(layers, kind);
        sr_layers_add_path(layers, path, origin);
    }
}

/* Returns the prefix that the running program was installed or unpacked in. */
static const char *program_prefix(sr_arena *arena) {
    const char *program = sr_path_resolve(arena, "/proc/self/exe");
    if (!program) {
        return sr_path_parent(arena, SR_BINDIR);
    }
    const char *folder = sr_path_parent(arena, program);
    if (sr_text_ends(folder, "/" SR_BINDIR)) {
        return sr_text_slice(arena, folder, strlen(folder) - strlen(SR_BINDIR));
    }
    return sr_path_parent(arena, folder);
}

/* Returns the folder of the site's rules, which is below the program's prefix. By custom, a program in /usr
   has its settings in /etc and not in /usr/etc. */
static const char *site_folder(sr_arena *arena) {
    const char *prefix = program_prefix(arena);
    if (strcmp(prefix, "/usr/") == 0) {
        prefix = "/";
    }
    return sr_path_join(arena, sr_path_join(arena, prefix, SR_SYSCONFDIR), "scorep-rules");
}

/* Returns the folder of the user's rules, or NULL if the environment names no home. */
static const char *user_folder(sr_arena *arena) {
    const char *config = getenv("XDG_CONFIG_HOME");
    if (config && *config) {
        return sr_path_join(arena, config, "scorep-rules");
    }
    const char *home = getenv("HOME");
    if (home && *home) {
        return sr_path_join(arena, home, ".config/scorep-rules");
    }
    return NULL;
}

/* Adds the site's rules and the user's. As in PATH, the first entry of SCOREP_RULES_PATH has precedence, so
   it is added last. */
static void add_machine_layers(sr_session *session) {
    add_optional_layer(&session->layers, "site", site_folder(session->arena), SR_FILE_FOUND);
    sr_strings folders = sr_text_split(session->arena, getenv("SCOREP_RULES_PATH"), ":");
    /* Adding a folder that cannot be listed reports that, and once is enough. */
    sr_diagnostics unreported = {.arena = session->arena};
    for (size_t i = folders.count; i-- > 0;) {
        if (!sr_file_exists(folders.items[i])) {
            sr_diagnose(session->diagnostics, SR_WARNING,
                        "SCOREP_RULES_PATH names '%s', which does not exist", folders.items[i]);
        } else if (sr_layers_expand(folders.items[i], &unreported).count == 0) {
            sr_diagnose(session->diagnostics, SR_WARNING,
                        "SCOREP_RULES_PATH names '%s', which holds no *.rules file", folders.items[i]);
        }
        add_optional_layer(&session->layers, "site", folders.items[i], SR_FILE_NAMED);
    }
    add_optional_layer(&session->layers, "user", user_folder(session->arena), SR_FILE_FOUND);
}

/* Returns what `rules.dir` is in a text from the command line. */
static const char *directory_of_text(const sr_session *session, const sr_extra_rules *extra) {
    const char *directory = extra->directory ? extra->directory : ".";
    return sr_path_resolve(session->arena, directory);
}

/* Adds the text of an -e. Messages call the first one "-e", the second "-e[2]", and so on. */
static void add_extra_text(sr_session *session, const sr_extra_rules *extra, size_t number) {
    const char *name = "-e";
    if (extra->name) {
        name = extra->name;
    } else if (number > 1) {
        name = sr_text_format(session->arena, "-e[%zu]", number);
    }
    sr_layers_add_text(&session->layers, name, extra->argument, directory_of_text(session, extra));
}

static const char *project_rules_path(const sr_session *session) {
    return sr_path_join(session->arena, session->tree->source_directory, "scorep.rules");
}

/* Adds a saved file to the current layer. The project's own file is always read anew, under whichever name.
 */
static void add_saved_file(sr_session *session, sr_rules_file file) {
    sr_layers *layers = &session->layers;
    if (session->tree && file.real_path &&
        sr_text_equal(file.real_path, sr_path_resolve(session->arena, project_rules_path(session)))) {
        sr_layers_add_path(layers, file.real_path, SR_FILE_FOUND);
        return;
    }
    file.layer = layers->next.layer;
    SR_PUSH(session->arena, layers->files, file);
}

static void add_saved_layers(sr_session *session) {
    sr_saved_rules files = session->request->saved_layers;
    for (size_t i = 0; i < files.count; i++) {
        if (i == 0 || files.items[i].layer != files.items[i - 1].layer) {
            sr_layers_open(&session->layers, files.items[i].kind);
        }
        add_saved_file(session, files.items[i]);
    }
}

/* Adds the file or the folder of a --rules. */
static void add_extra_path(sr_session *session, const sr_extra_rules *extra) {
    if (extra->is_saved) {
        SR_EACH(file, extra->saved_files) {
            add_saved_file(session, *file);
        }
        return;
    }
    const char *path = extra->argument;
    if (extra->directory) {
        path = sr_path_join(session->arena, extra->directory, path);
    }
    if (sr_layers_add_path(&session->layers, path, SR_FILE_NAMED) == 0) {
        sr_diagnose(session->diagnostics, SR_WARNING, "the folder '%s' holds no *.rules file",
                    extra->argument);
    }
}

static void add_command_line_layers(sr_session *session) {
    size_t text_count = 0;
    SR_EACH(extra, session->request->rules) {
        sr_layers_open(&session->layers, SR_COMMAND_LINE_LAYER);
        if (extra->is_short_form) {
            sr_short_forms_add(session, extra->argument, directory_of_text(session, extra));
        } else if (extra->is_text) {
            text_count++;
            add_extra_text(session, extra, text_count);
        } else {
            add_extra_path(session, extra);
        }
    }
}

void sr_session_list_layers(sr_session *session) {
    session->layers = (sr_layers){.diagnostics = session->diagnostics};
    session->short_forms.count = 0;
    if (session->request->saved_layers.count > 0) {
        add_saved_layers(session);
    } else {
        add_shipped_layers(session);
        if (!session->request->ignores_machine_rules) {
            add_machine_layers(session);
        }
    }
    if (session->tree) {
        add_optional_layer(&session->layers, SR_PROJECT_LAYER, project_rules_path(session), SR_FILE_FOUND);
    }
    add_command_line_layers(session);
}

bool sr_session_compile(sr_session *session) {
    if (!sr_short_forms_expand(session)) {
        return false;
    }
    session->compilation = sr_compile(&session->layers);
    if (!session->compilation) {
        return false;
    }
    session->program = sr_compile_program(session->compilation);
    return session->program != NULL;
}
